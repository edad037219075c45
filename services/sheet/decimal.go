package sheet

import (
	"fmt"
	"strings"

	"almanac/services/fault"
)

// convention is the decimal mark of a file, for the columns whose own values do not tell.
type convention struct {
	mark    mark
	binding bool // no column may have the other mark
	proven  bool // by an override, or by other columns
	doubted bool // something about the file speaks for the other mark
}

func (r *reader) usualMark(columns []column) convention {
	if r.options.Decimal != "" {
		return convention{mark: mark(strings.Index(marks, r.options.Decimal)), binding: true, proven: true}
	}
	var proofs [2]int
	continental := r.Separator == ";"
	for _, c := range columns {
		for _, m := range []mark{point, comma} {
			if c.numbers[m].fits() && !c.numbers[m].code && !c.numbers[1-m].fits() {
				proofs[m]++
			}
		}
		continental = continental || (c.dotted && c.unordered && c.moments[0].fits())
	}
	switch {
	case proofs[comma] > proofs[point]:
		return convention{mark: comma, proven: proofs[point] == 0, doubted: proofs[point] > 0}
	case proofs[point] > 0 && r.Separator == ",": // so "1,2" is a list
		return convention{binding: true, proven: true}
	case proofs[point] > 0:
		return convention{proven: proofs[comma] == 0, doubted: proofs[comma] > 0}
	}
	return convention{doubted: continental}
}

// checkMark deals with a column such as 1.234, which is a thousand times more with the other mark. Only between
// commas is there a custom to go by.
func (r *reader) checkMark(c *column, usual convention) error {
	value := c.eitherMark
	if usual.proven || value.line == 0 || !c.numbers[1-c.decimal].fits() || (r.Separator == "," && !usual.doubted) {
		return nil
	}
	where := fmt.Sprintf("in column %q, %s on %s %d", c.Name, value.text, r.Place(), value.line)
	amongWholeNumbers := c.eitherMarks < c.numbers[point].hits && strings.Contains(value.text, ".")
	if usual.doubted || (amongWholeNumbers && r.Format == Delimited) {
		return fault.InField("decimal", `%s could have a decimal mark or a thousands mark; set decimal to "." or ","`, where)
	}
	n, _ := parseNumber(value.text, point)
	r.note(`%s is read as %s; if that is wrong, set decimal to ","`, where, n)
	return nil
}
