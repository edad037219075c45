package report

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/query"
)

// Leads says what a reader may click in a block.
type Leads struct {
	// Below has, for each dimension, the name of the level that its values lead down to, or "".
	Below []string `json:"below,omitempty"`
	// Numbers and Totals are true if ordinary numbers, and totals, lead somewhere.
	Numbers bool `json:"numbers,omitempty"`
	Totals  bool `json:"totals,omitempty"`
	// Report names the report that they open, in place of their detail rows.
	Report string `json:"report,omitempty"`
}

// Down reports whether a dimension's values can be clicked.
func (l Leads) Down(dimension int) bool { return dimension < len(l.Below) && l.Below[dimension] != "" }

// Through reports whether a number can be clicked.
func (l Leads) Through(total bool) bool { return total && l.Totals || !total && l.Numbers }

// ToRows returns which of the block's numbers have rows behind them. A detail row is a source row already.
func (b Block) ToRows() Leads {
	return Leads{Numbers: len(b.Measures) > 0 && !b.Detail, Totals: len(b.Measures) > 0}
}

// leads returns what can be clicked in a block. Its numbers open the target if the reader may see that.
func (o opened) leads(block Block, answer *answers.Answer, target content.Object) (l Leads) {
	if o.behind != nil {
		return l
	}
	for i := 0; i < answer.Shape.Dimensions && (o.seesSource() || block.Drill.Down); i++ {
		if _, title := o.lowered(block, answer, i); title != "" {
			l.Below = append(append(l.Below, make([]string, i-len(l.Below))...), title)
		}
	}
	switch {
	case len(block.Measures) == 0:
	case target.Right >= content.View:
		l.Numbers, l.Totals, l.Report = true, true, cmp.Or(target.Title, target.Name)
	case o.seesSource() || len(block.Drill.Columns) > 0:
		// The total of a cut list has rows that its author left out.
		l.Numbers, l.Totals = block.ToRows().Numbers, o.seesSource() || !answer.Shape.Cut
	}
	return l
}

// lowered returns the block with the next level in place of a dimension, and that level's title. The title is "" if
// there is no such level, or if the block cannot show it.
func (o opened) lowered(block Block, answer *answers.Answer, dimension int) (_ Block, title string) {
	below := o.source.Schema().Below(block.Shown()[dimension].Formula)
	if below == "" || block.Detail || answer.DimensionOf(below) >= 0 {
		return block, ""
	}
	block.Styles = slices.DeleteFunc(slices.Clone(block.Styles), func(s Style) bool { return block.columnNamed(s.Column, answer.Shape) == dimension })
	block.Sort = slices.Clone(block.Sort)
	for i, item := range block.Sort {
		if key, descending := query.SortKey(item.Formula); answer.DimensionOf(key) == dimension || strings.Trim(key, `"`) == answer.Shape.Columns[dimension].Name {
			block.Sort[i].Formula = query.SortItem(below, descending)
		}
	}
	at := dimension
	for _, items := range []*[]query.Item{&block.Groups, &block.Dimensions, &block.Rows, &block.Columns} {
		if *items = slices.Clone(*items); at >= 0 && at < len(*items) {
			(*items)[at] = query.Item{Formula: below}
		}
		at -= len(*items)
	}
	lower, err := o.source.Ask(o.question(block))
	if err != nil { // such as a rank within the dimension that has gone
		return block, ""
	}
	block.Title = "" // it may name the level that has gone
	return block, lower.Shape.Columns[dimension].Title()
}
