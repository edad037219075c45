package render

import (
	"encoding/json"
	"io"

	"almanac/services/table"
)

// JSON streams {"blocks": [result]}, with a result for each block that has one.
func JSON(w io.Writer, doc Document) error {
	out := jsonStream{w: w, pending: []byte(`{"blocks":[`)}
	written := 0
	for _, block := range doc.Blocks {
		if block.Result == nil {
			continue
		}
		out.pending = appendComma(out.pending, written)
		if err := out.result(*block.Result); err != nil {
			return err
		}
		written++
	}
	_, err := w.Write(append(out.pending, "]}\n"...))
	return err
}

// ResultJSON streams one result: its columns, its rows and, when it has totals, each row's grouping. It reads the
// rows once, and writes nothing if the first of them is an error.
func ResultJSON(w io.Writer, result table.Result) error {
	out := jsonStream{w: w}
	if err := out.result(result); err != nil {
		return err
	}
	_, err := w.Write(out.pending)
	return err
}

type jsonStream struct {
	w       io.Writer
	pending []byte
}

// rolledRun is a run of rows that are totalled over the same dimensions.
type rolledRun struct{ rolled, rows int }

func (s *jsonStream) result(result table.Result) error {
	s.pending = append(s.pending, `{"columns":[`...)
	for i, column := range result.Columns {
		s.pending = appendJSONText(append(appendComma(s.pending, i), `{"name":`...), column.Name)
		s.pending = append(appendJSONText(append(s.pending, `,"type":`...), string(column.Type)), '}')
	}
	s.pending = append(s.pending, `],"rows":[`...)
	var runs []rolledRun
	for row, err := range result.Rows {
		if err != nil {
			return err
		}
		s.pending = appendJSONRow(appendComma(s.pending, len(runs)), result.Columns, row.Values)
		if len(runs) == 0 || runs[len(runs)-1].rolled != row.Rolled {
			runs = append(runs, rolledRun{rolled: row.Rolled})
		}
		runs[len(runs)-1].rows++
		if err := s.spill(); err != nil {
			return err
		}
	}
	if result.Totals {
		s.pending = append(s.pending, `],"grouping":[`...)
		if err := s.grouping(result.Shape, runs); err != nil {
			return err
		}
	}
	s.pending = append(s.pending, "]}"...)
	return nil
}

func (s *jsonStream) grouping(shape table.Shape, runs []rolledRun) error {
	masks := map[int]string{}
	for i, run := range runs {
		mask, known := masks[run.rolled]
		if !known {
			mask = shape.Grouping(run.rolled)
			masks[run.rolled] = mask
		}
		for row := range run.rows {
			s.pending = append(appendComma(s.pending, i+row), mask...)
			if err := s.spill(); err != nil {
				return err
			}
		}
	}
	return nil
}

// spill writes what is pending, once there is enough.
func (s *jsonStream) spill() error {
	if len(s.pending) < bufferSize {
		return nil
	}
	_, err := s.w.Write(s.pending)
	s.pending = s.pending[:0]
	return err
}

func appendJSONRow(dst []byte, columns []table.Column, values []table.Value) []byte {
	dst = append(dst, '[')
	for i, value := range values {
		dst = appendComma(dst, i)
		switch typ := columns[i].Type; {
		case value.IsNull():
			dst = append(dst, "null"...)
		case typ.IsNumber() || typ == table.Boolean:
			dst = append(dst, value.String()...)
		default:
			dst = appendJSONText(dst, value.String())
		}
	}
	return append(dst, ']')
}

func appendJSONText(dst []byte, text string) []byte {
	if isPlainASCII(text) {
		return append(append(append(dst, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(dst, quoted...)
}

// isPlainASCII reports whether text can go into JSON or XML as it is. Most text can, and that saves a copy.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			return false
		}
	}
	return true
}
