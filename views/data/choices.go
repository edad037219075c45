package data

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/sheet"
	"almanac/services/table"
	"almanac/views/ui"
)

// TypeField followed by a column's name is the form field that has its type.
const TypeField = "type:"

// guess is one thing about a file that was guessed, and can be chosen.
type guess struct {
	field, label  string
	chosen, found string
	choices       []ui.Option
}

var (
	separators = []ui.Option{
		{Value: ",", Label: "Comma"}, {Value: ";", Label: "Semicolon"}, {Value: "tab", Label: "Tab"},
		{Value: "|", Label: "Vertical bar"}, {Value: " ", Label: "Space"},
	}
	decimalMarks = []ui.Option{{Value: ".", Label: "Point: 1,234.5"}, {Value: ",", Label: "Comma: 1.234,5"}}
	dateOrders   = []ui.Option{
		{Value: sheet.DayFirst, Label: "Day first: 31/01/2026"}, {Value: sheet.MonthFirst, Label: "Month first: 01/31/2026"},
		{Value: sheet.YearFirst, Label: "Year first: 26/01/31"},
	}
	western   = ui.Option{Value: "windows-1252", Label: "Western"}
	encodings = []ui.Option{
		{Value: "utf-8", Label: "UTF-8"}, {Value: "utf-16le", Label: "UTF-16"}, {Value: "utf-16be", Label: "UTF-16, big-endian"},
		western, {Value: "macintosh", Label: "Western, Mac"},
		{Value: "windows-1250", Label: "Central European"}, {Value: "iso-8859-2", Label: "Central European, ISO"},
		{Value: "windows-1257", Label: "Baltic"}, {Value: "windows-1251", Label: "Cyrillic"}, {Value: "koi8-r", Label: "Cyrillic, KOI8"},
		{Value: "windows-1253", Label: "Greek"}, {Value: "windows-1254", Label: "Turkish"}, {Value: "windows-1255", Label: "Hebrew"},
		{Value: "windows-1256", Label: "Arabic"}, {Value: "windows-874", Label: "Thai"}, {Value: "windows-1258", Label: "Vietnamese"},
		{Value: "gb18030", Label: "Chinese, simplified"}, {Value: "big5", Label: "Chinese, traditional"},
		{Value: "shift_jis", Label: "Japanese, Shift JIS"}, {Value: "euc-jp", Label: "Japanese, EUC"}, {Value: "euc-kr", Label: "Korean"},
	}
)

// guessesOf lists the guesses that a file of this kind calls for, and any that is overridden.
func guessesOf(reading sheet.Reading, options sheet.Options) (guesses []guess) {
	var sheets []ui.Option
	for _, name := range reading.Sheets {
		sheets = append(sheets, ui.Option{Value: name, Label: name})
	}
	for _, g := range []guess{
		{"sheet", "Sheet", options.Sheet, reading.Sheet, sheets},
		{"encoding", "Encoding", options.Encoding, reading.Encoding, encodings},
		{"separator", "Separator", options.Separator, strings.Replace(reading.Separator, "\t", "tab", 1), separators},
		{"decimal", "Decimal mark", options.Decimal, reading.Decimal, decimalMarks},
		{"date_order", "Dates", options.DateOrder, reading.DateOrder, dateOrders},
	} {
		if g.found != "" || g.chosen != "" || (g.field == "encoding" && reading.Format == sheet.Delimited) {
			guesses = append(guesses, g)
		}
	}
	return guesses
}

func typeGuess(column table.Column, options sheet.Options) guess {
	g := guess{field: TypeField + column.Name, label: "Type of " + column.Name, chosen: string(options.TypeOf(column.Name)), found: string(column.Type)}
	for _, t := range table.Types {
		g.choices = append(g.choices, ui.Option{Value: string(t), Label: ui.TypeName(t)})
	}
	return g
}

// shown is the value in force, as people know it.
func (g guess) shown() string {
	value := cmp.Or(g.chosen, g.found)
	if at := slices.IndexFunc(g.choices, func(o ui.Option) bool { return o.Value == value }); at >= 0 {
		return g.choices[at].Label
	}
	return value
}

// options start with leaving it to be guessed, and always hold what is chosen.
func (g guess) options() []ui.Option {
	automatic := ui.Option{Label: "Automatic"}
	if g.chosen == "" && g.found != "" {
		automatic.Label = g.shown() + " (auto)"
	}
	options := append([]ui.Option{automatic}, g.choices...)
	if !slices.ContainsFunc(options, func(o ui.Option) bool { return o.Value == g.chosen }) {
		options = append(options, ui.Option{Value: g.chosen, Label: g.chosen})
	}
	return options
}

func (g guess) input(problem error) ui.Input {
	return ui.Input{Name: g.field, Label: g.label, Value: g.chosen, Attrs: blamed(g.field, problem)}
}

// blamed marks the field that the problem points to. Its text is too long to go beside it.
func blamed(field string, problem error) templ.Attributes {
	if fault.FieldOf(problem) == field {
		return templ.Attributes{"aria-invalid": "true", "aria-describedby": "problem"}
	}
	return templ.Attributes{}
}

func rowInputs(p dataset.Preview) []ui.Input {
	header := rowInput(p, "header_row", "Header row", p.Reading.HeaderRow)
	last := rowInput(p, "last_row", "Last row", p.Reading.LastRow)
	if header.Hint = "0 if there is none"; p.Document.HeaderRow != nil {
		header.Value = strconv.Itoa(*p.Document.HeaderRow)
	}
	if p.Document.LastRow > 0 {
		last.Value = strconv.Itoa(p.Document.LastRow)
	}
	if p.Reading.Keyed || len(p.Reading.Top) == 0 && header.Value+last.Value == "" {
		return nil
	}
	return []ui.Input{header, last}
}

func rowInput(p dataset.Preview, field, label string, found int) ui.Input {
	attrs := blamed(field, p.Problem)
	if attrs["min"], attrs["placeholder"] = "0", "Automatic"; p.Problem == nil || (found > 0 && field == "header_row") {
		attrs["placeholder"] = strconv.Itoa(found) + " (auto)"
	}
	// With another sheet comes another input, or else the page would keep the number that was typed.
	id := field + strconv.Itoa(slices.Index(p.Reading.Sheets, p.Reading.Sheet))
	return ui.Input{ID: id, Name: field, Label: label, Type: "number", Attrs: attrs}
}

// question returns the answers to a problem that only the file's owner can settle, and what is asked.
func question(p dataset.Preview) (text string, answers []ui.Option) {
	text, _, _ = strings.Cut(ui.Message(p.Problem), "; set ")
	switch field := fault.FieldOf(p.Problem); {
	case field == "date_order" && strings.Contains(p.Problem.Error(), sheet.YearFirst+","):
		answers = dateOrders
	case field == "date_order":
		answers = dateOrders[:2]
	case field == "decimal":
		answers = decimalMarks
	case field == "encoding" && p.Reading.Encoding == "":
		return text + ". If it is not Western, choose its encoding below.", []ui.Option{western}
	}
	return text + ". Which is it?", answers
}

// saveError is Err, or a pointer to where the page explains it.
func (f Form) saveError() error {
	if f.Err != nil && fault.FieldOf(f.Err) != "name" && (f.Problem != nil || content.BreakageOf(f.Err) != nil) {
		return fault.New(fault.Invalid, "nothing was saved; see the message below")
	}
	return f.Err
}

// change is columns that differ in the same way.
type change struct{ how, columns string }

func groupChanges(changes []dataset.ColumnChange) (groups []change) {
	for _, c := range changes {
		how := "From " + strings.ToLower(ui.TypeName(c.Before)+" to "+ui.TypeName(c.After))
		if c.Before == "" {
			how = "New"
		} else if c.After == "" {
			how = "Gone"
		}
		if at := slices.IndexFunc(groups, func(g change) bool { return g.how == how }); at >= 0 {
			groups[at].columns += ", " + c.Name
		} else {
			groups = append(groups, change{how, c.Name})
		}
	}
	return groups
}
