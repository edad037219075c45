package table

// LineKind is the part that a line plays in a grouped list.
type LineKind int

// The kinds of line.
const (
	Detail LineKind = iota
	Heading
	Subtotal
	GrandTotal
)

// Blank stands for the group of rows that have no value.
const Blank = "(blank)"

// Line is one line of a grouped list, the same on screen, on paper and in a workbook.
type Line struct {
	Kind LineKind
	// Depth is the index of a heading's or a subtotal's group, and the number of groups for a detail line.
	Depth int
	// Label is "France" on a heading, "France total" on its subtotal and "Total" on the grand total.
	Label string
	// Values is the whole row, group values included. A heading has the row that opens its group.
	Values []Value
}

// Outline turns a result's rows, taken in order, into lines.
type Outline struct {
	shape    Shape
	formats  []Formatter
	values   []Value // of the open groups
	headings []Line  // of the open groups
	lines    []Line
}

// NewOutline starts an outline with no group open.
func NewOutline(shape Shape) *Outline {
	return &Outline{shape: shape, formats: Formatters(shape.Columns[:shape.Groups])}
}

// Open returns the headings of the groups that the last row left open, outermost first, without their Values.
// A new page repeats those that go on as "continued".
func (o *Outline) Open() []Line { return o.headings }

// Next returns the headings of the groups that row opens, then its own line. They are valid until the next call.
func (o *Outline) Next(row Row) []Line {
	o.lines = o.lines[:0]
	within := min(o.shape.Groups, o.shape.Dimensions-row.Rolled)
	same := 0
	for same < min(within, len(o.values)) && o.values[same] == row.Values[same] {
		same++
	}
	o.closeFrom(same)
	for depth := same; depth < within; depth++ {
		label := Blank
		if !row.Values[depth].IsNull() {
			label = o.formats[depth].Text(row.Values[depth])
		}
		o.values = append(o.values, row.Values[depth])
		o.headings = append(o.headings, Line{Kind: Heading, Depth: depth, Label: label})
		o.lines = append(o.lines, Line{Heading, depth, label, row.Values})
	}
	own := Line{Kind: Detail, Depth: within, Values: row.Values}
	switch {
	case row.Rolled == 0:
	case within == 0:
		own.Kind, own.Label = GrandTotal, "Total"
	default:
		own.Kind, own.Depth, own.Label = Subtotal, within-1, o.headings[within-1].Label+" total"
		o.closeFrom(within - 1)
	}
	if row.Rolled > 0 && o.shape.Cut {
		own.Label += ", with any unlisted rows"
	}
	o.lines = append(o.lines, own)
	return o.lines
}

func (o *Outline) closeFrom(depth int) {
	o.values, o.headings = o.values[:depth], o.headings[:depth]
}
