package report

import (
	"iter"
	"strings"

	"almanac/services/formula"
	"almanac/services/table"
)

// row returns the place as a row of a result, whose axes are at least as long as its own.
func (p Place) row(shape table.Shape) table.Row {
	row := table.Row{Values: make([]table.Value, shape.Dimensions), Rolled: shape.Rolled(len(p.Down), len(p.Across))}
	copy(row.Values, p.Down)
	copy(row.Values[shape.Down():], p.Across)
	return row
}

// fits reports whether a block's result could have something to click at the place.
func (p Place) fits(block Block, shape table.Shape) bool {
	switch down := shape.Down(); {
	case p.Column >= len(shape.Columns) || len(p.Down) > down || len(p.Across) > shape.Across:
		return false
	case p.Column < down:
		return p.Column < len(p.Down)
	case p.Column < shape.Dimensions:
		return p.Column-down < len(p.Across)
	case len(p.Down)+len(p.Across) == shape.Dimensions:
		return true
	case block.Type == Crosstab:
		return !block.hidesTotals()
	}
	return shape.Totals && len(p.Down) <= shape.Groups
}

// upToColumn keeps the value of the dimension that was clicked, and those before it on its axis.
func (p Place) upToColumn(shape table.Shape) Place {
	if p.Column < shape.Down() {
		p.Down, p.Across = p.Down[:p.Column+1], nil
	} else {
		p.Down, p.Across = nil, p.Across[:p.Column-shape.Down()+1]
	}
	return p
}

// values yields the place's values, each with its dimension.
func (p Place) values(shape table.Shape) iter.Seq2[int, table.Value] {
	return func(yield func(int, table.Value) bool) {
		row := p.row(shape)
		for dimension, value := range row.Values {
			if shape.Keeps(row.Rolled, dimension) && !yield(dimension, value) {
				return
			}
		}
	}
}

// isOn reports whether a row has all of the place's values.
func (p Place) isOn(shape table.Shape, row table.Row) bool {
	for dimension, value := range p.values(shape) {
		if !shape.Keeps(row.Rolled, dimension) || row.Values[dimension] != value {
			return false
		}
	}
	return true
}

// text returns the place's values as the report shows them.
func (p Place) text(shape table.Shape) (string, error) {
	var texts []string
	for dimension, value := range p.values(shape) {
		text := table.Blank
		if !value.IsNull() {
			column := shape.Columns[dimension]
			literal, err := formula.Literal(column.Type, value.String())
			if err != nil {
				return "", errNoSuchPlace
			}
			text = column.Formatter().Text(literal.Value)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", "), nil
}
