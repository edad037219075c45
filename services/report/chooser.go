package report

import (
	"context"
	"slices"
	"strings"

	"almanac/services/answers"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// chooser gathers the values to offer for one prompt.
type chooser struct {
	opened
	index  int
	search string
	// among, if set, are the only values to look for.
	among []string
	// found is in order once gather is done.
	found []table.Value
}

func (c *chooser) gather(ctx context.Context) error {
	// A headcount of everybody beside a list of one's own rows must not put everybody's values on offer.
	hasRows := func(block Block) bool { return len(block.Shown()) > len(block.Measures) }
	anyHasRows, asked := slices.ContainsFunc(c.Blocks, hasRows), map[string]bool{}
	for _, block := range c.Blocks {
		if block.Type == Text || anyHasRows && !hasRows(block) {
			continue
		}
		if err := c.gatherFrom(ctx, block, asked); err != nil {
			return err
		}
	}
	slices.SortFunc(c.found, c.order)
	c.found = slices.Compact(c.found)
	return nil
}

// gatherFrom adds a block's values. Most blocks come to the same question, so asked has the keys of those that ran.
func (c *chooser) gatherFrom(ctx context.Context, block Block, asked map[string]bool) error {
	field := c.Prompts[c.index].Field
	if !c.seesSource() {
		shown, err := c.ask(block, nil)
		if err != nil {
			return err
		}
		// A top ten of customers, or one without small groups, has hidden the other names on purpose.
		if column := shown.DimensionOf(field); column >= 0 && shown.Shape.Cut {
			return c.takeShown(shown.Stream(ctx), column)
		}
	}
	answer, err := c.ask(block, &query.Values{Field: field, Search: c.search, Among: c.among, Most: c.most() + 1})
	if err != nil || asked[answer.Key] {
		return err
	}
	asked[answer.Key] = true
	rows, err := table.Collect(answer.Stream(ctx).Rows)
	c.found = append(c.found, firstColumn(rows)...)
	return err
}

func (c *chooser) most() int { return max(MaxChoices, len(c.among)) }

// ask plans a block with the selections of the earlier prompts only, so that a city never keeps its reader from another
// country. One that compares with an earlier period cannot do without its dates, and keeps those.
func (c *chooser) ask(block Block, values *query.Values) (*answers.Answer, error) {
	keeping := func(settings []Setting, kept func(Setting) bool) (*answers.Answer, error) {
		question := c.Question(block, settings)
		question.Values, question.Selections = values, slices.DeleteFunc(question.Selections, func(s query.Selection) bool {
			at := c.Prompts.Index(s.Name)
			return at >= c.index && !kept(settings[at])
		})
		return c.source.Ask(question)
	}
	if answer, err := keeping(c.settings, func(Setting) bool { return false }); err == nil {
		return answer, nil
	}
	isDate := func(s Setting) bool { return s.Column.Type.HasDate() }
	return keeping(answered(c.settings, func(s Setting) bool { return isDate(s) && s.isUnset() }), isDate)
}

func (c *chooser) takeShown(result table.Result, column int) error {
	search, taken, among := strings.ToLower(c.search), map[table.Value]bool{}, make([]table.Value, len(c.among))
	for i, given := range c.among {
		among[i] = c.valueOf(given)
	}
	slices.SortFunc(among, c.order)
	for row, err := range result.Rows {
		if err != nil || len(taken) > c.most() {
			return err
		}
		value := row.Values[column]
		if row.Rolled == 0 && !taken[value] && strings.Contains(strings.ToLower(value.String()), search) && (c.among == nil || c.holds(among, value)) {
			taken[value], c.found = true, append(c.found, value)
		}
	}
	return nil
}

// valueOf reads one value that was given for the prompt, which Settings has checked.
func (c *chooser) valueOf(given string) table.Value {
	literal, err := formula.Given(c.settings[c.index].Column.Type, given)
	if given == "" || err != nil {
		return table.Null
	}
	return literal.Value
}

// order is that of a query: by value, with null last.
func (c *chooser) order(a, b table.Value) int {
	if a.IsNull() || b.IsNull() {
		return map[bool]int{true: 1}[a.IsNull()] - map[bool]int{true: 1}[b.IsNull()]
	}
	return compare(c.settings[c.index].Column.Type, a.String(), b.String())
}

func (c *chooser) holds(sorted []table.Value, value table.Value) bool {
	_, found := slices.BinarySearchFunc(sorted, value, c.order)
	return found
}

// dropStale takes from each prompt after the changed one the values that its list would no longer offer, and returns
// them. Dates neither drop nor are dropped: a period with no rows is an answer, where a city in another country is not.
func (o *opened) dropStale(ctx context.Context, changed string) (dropped []Setting, err error) {
	cause := o.Prompts.Index(changed)
	if cause < 0 || o.settings[cause].Column.Type.HasDate() {
		return nil, nil
	}
	for i := cause + 1; i < len(o.settings); i++ {
		setting := &o.settings[i]
		c := &chooser{opened: *o, index: i, among: slices.DeleteFunc(slices.Clone(setting.Values), setting.isRange)}
		if !setting.Listed || setting.Column.Type.HasDate() || len(c.among) == 0 {
			continue
		}
		if err := c.gather(ctx); err != nil {
			return nil, err
		}
		fits := func(given string) bool { return setting.isRange(given) || c.holds(c.found, c.valueOf(given)) }
		stale := *setting
		if stale.Values = slices.DeleteFunc(c.among, fits); len(stale.Values) > 0 {
			dropped = append(dropped, stale)
			setting.Values = slices.DeleteFunc(slices.Clone(setting.Values), func(given string) bool { return !fits(given) })
		}
	}
	return dropped, nil
}
