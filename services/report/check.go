package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/chart"
	"almanac/services/fault"
	"almanac/services/query"
)

// Check reports what is wrong with the report on that source. It plans every block, and runs none.
func (d Document) Check(schema query.Source) error {
	schema.Policies = nil // they choose rows, and make no question wrong
	switch {
	case len(d.Blocks) == 0:
		return errors.New("a report needs at least one block")
	case len(d.Blocks) > MaxBlocks || len(d.Prompts) > MaxPrompts:
		return fmt.Errorf("a report may have at most %d blocks and %d prompts", MaxBlocks, MaxPrompts)
	case d.PageRows < 0 || d.PageRows > MaxPageRows:
		return fmt.Errorf("page_rows must be from 1 to %d", MaxPageRows)
	}
	if err := d.Paper.Check(); err != nil {
		return err
	}
	for i, prompt := range d.Prompts {
		if prompt.Name == "" || strings.Contains(prompt.Name, "=") || d.Prompts.Index(prompt.Name) != i {
			return fmt.Errorf("prompt %q: each prompt needs a name of its own, without \"=\"", prompt.Name)
		}
	}
	settings, err := d.Settings(schema.Scope, nil)
	if err != nil {
		return err
	}
	fewest, most := answered(settings, Setting.IsMissing), answered(settings, Setting.isUnset)
	for i, block := range d.Blocks {
		err := block.checkKeys()
		if err == nil && block.Type != Text {
			err = block.checkAgainst(d.Question(block, fewest), schema)
		}
		if err == nil && block.Type != Text && slices.ContainsFunc(fewest, Setting.isUnset) {
			if _, err = query.Compile(d.Question(block, most), schema); err != nil {
				err = fmt.Errorf("once the prompts have values: %w", err)
			}
		}
		if err != nil && block.isCutAtAComma() {
			err = fmt.Errorf("%w; in a YAML list between [ and ], put quotes around a formula that has a comma", err)
		}
		if err != nil {
			return d.inBlock(i, err)
		}
	}
	return nil
}

// answered gives some value to each prompt with a field that lacks one, as a reader will or may.
func answered(settings []Setting, lacks func(Setting) bool) []Setting {
	settings = slices.Clone(settings)
	for i, setting := range settings {
		if setting.Listed && lacks(setting) {
			settings[i].Values = []string{map[bool]string{true: "this month"}[setting.Column.Type.HasDate()]}
		}
	}
	return settings
}

func (d Document) inBlock(index int, err error) error {
	if len(d.Blocks) > 1 {
		err = fmt.Errorf("block %d: %w", index+1, err)
	}
	return fault.InField(fmt.Sprint("blocks.", index), "%w", err) // by which apply finds the line
}

func (b Block) isCutAtAComma() bool {
	items := slices.Concat(b.Shown(), b.Filters, b.Sort, b.Drill.Columns)
	unclosed := func(item query.Item) int { return strings.Count(item.Formula, "(") - strings.Count(item.Formula, ")") }
	opens := slices.IndexFunc(items, func(item query.Item) bool { return unclosed(item) > 0 })
	return opens >= 0 && slices.ContainsFunc(items[opens:], func(item query.Item) bool { return unclosed(item) < 0 })
}

// checkKeys finds what is wrong with a block whatever its source.
func (b Block) checkKeys() error {
	asking, tables := []string{List, Crosstab, Chart, Figure}, []string{List, Crosstab}
	if !slices.Contains(Types, b.Type) {
		return fmt.Errorf("a block's type must be one of %s, not %q", strings.Join(Types, ", "), b.Type)
	}
	for _, key := range []struct {
		name  string
		isSet bool
		types []string
	}{
		{"text", b.Text != "", []string{Text}},
		{"detail", b.Detail, []string{List, Chart}},
		{"groups", len(b.Groups) > 0, []string{List}},
		{"dimensions", len(b.Dimensions) > 0, []string{List, Chart}},
		{"rows", len(b.Rows) > 0, []string{Crosstab}},
		{"columns", len(b.Columns) > 0, []string{Crosstab}},
		{"measures", len(b.Measures) > 0, asking},
		{"filters", len(b.Filters) > 0, asking},
		{"sort", len(b.Sort) > 0, []string{List, Crosstab, Chart}},
		{"limit", b.Limit != nil, []string{List, Crosstab, Chart}},
		{"totals", b.Totals != nil, tables},
		{"page_break", b.PageBreak, tables},
		{"chart", b.Options != chart.Options{}, []string{List, Crosstab, Chart}},
		{"styles", len(b.Styles) > 0, []string{List, Crosstab, Figure}},
		{"drill", len(b.Drill.Columns) > 0 || b.Drill.Report != "" || b.Drill.Down, asking},
	} {
		if key.isSet && !slices.Contains(key.types, b.Type) {
			return fmt.Errorf("a %s block cannot have %q, which is for these types: %s", b.Type, key.name, strings.Join(key.types, ", "))
		}
	}
	switch {
	case b.Type != Text && b.Type != List && len(b.Measures) == 0:
		return fmt.Errorf("a %s needs at least one measure", b.Type)
	case b.Type == Crosstab && len(b.Rows)+len(b.Columns) == 0:
		return errors.New("a crosstab needs rows or columns; for measures alone, use a figure")
	case len(b.Drill.Columns) > 0 && b.Drill.Report != "":
		return errors.New("drill takes columns or a report, not both")
	case (len(b.Drill.Columns) > 0 || b.Drill.Report != "") && len(b.Measures) == 0:
		return errors.New("drill says where numbers lead, and this block has no measure")
	}
	return nil
}

// checkAgainst plans the block, and checks all that depends on the shape of its result.
func (b Block) checkAgainst(question query.Question, schema query.Source) error {
	plan, err := query.Compile(question, schema)
	if err != nil {
		return err
	}
	part, err := b.part(plan.Shape)
	if err != nil {
		return err
	}
	if b.Type == Chart || b.Options != (chart.Options{}) {
		if err := part.Chart.Check(plan.Shape); err != nil {
			return err
		}
	}
	if b.PageBreak && plan.Shape.Groups == 0 && len(b.Rows) < 2 {
		return errors.New("page_break starts a page for each outermost group, so it needs a list with groups, or a crosstab with two dimensions in its rows")
	}
	for i := 0; i < len(b.Measures) && len(b.Drill.Columns) > 0; i++ {
		question.Behind = &query.Behind{Row: Place{}.row(plan.Shape), Measure: i, Columns: b.Drill.Columns}
		if _, err := query.Compile(question, schema); err != nil {
			return fmt.Errorf("drill, from %s: %w", plan.Shape.Columns[plan.Shape.Dimensions+i].Title(), err)
		}
	}
	return nil
}
