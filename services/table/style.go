package table

// Colour names one of the tints that a rule can give a cell. Each output has its own shade of it.
type Colour string

// Colours lists every colour.
var Colours = []Colour{"red", "amber", "green", "blue", "grey"}

// Look is how one cell stands out. The zero Look is a plain cell.
type Look struct {
	Colour Colour
	// A data bar covers the cell from BarFrom to BarTo, as fractions of its width. It has none if they are equal.
	BarFrom, BarTo float64
	// Negative is true for a bar that runs left from zero.
	Negative bool
}

// Styler gives the look of a value in a column of a result. total is true on a total row.
type Styler func(column int, value Value, total bool) Look

// Look is safe to call on a nil Styler.
func (s Styler) Look(column int, value Value, total bool) Look {
	if s == nil {
		return Look{}
	}
	return s(column, value, total)
}
