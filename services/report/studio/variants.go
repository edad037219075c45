package studio

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// pattern is a formula in which $ stands for another.
type pattern string

func (p pattern) of(subject string) string { return strings.ReplaceAll(string(p), "$", subject) }

// subjectIn is the opposite of of, for a pattern with one $. What it finds may not be a whole formula.
func (p pattern) subjectIn(text string) (string, bool) {
	before, after, _ := strings.Cut(string(p), "$")
	rest, starts := strings.CutPrefix(text, before)
	subject, ends := strings.CutSuffix(rest, after)
	return subject, starts && ends
}

// Variant is a form that a pill's subject can take: an aggregate, or a grain of time.
type Variant struct {
	Name    string
	pattern pattern
}

var (
	sum, average, distinct = Variant{"Sum", "sum($)"}, Variant{"Average", "avg($)"}, Variant{"Distinct count", "count_distinct($)"}
	exact, month           = Variant{"Exact value", "$"}, Variant{"Month", "period($, 'month')"}
	day, hour              = Variant{"Day", "period($, 'day')"}, Variant{"Hour of the day", "hour($)"}
	fiscalYear             = Variant{"Fiscal year", "fiscal_year($)"}
	fiscalQuarter          = Variant{"Fiscal quarter", "fiscal_quarter($)"}

	numberAggregates = []Variant{sum, average, {"Median", "median($)"}}
	anyAggregates    = []Variant{{"Lowest", "min($)"}, {"Highest", "max($)"}, {"Count", "count($)"}, distinct}
	periods          = []Variant{{"Year", "period($, 'year')"}, {"Quarter", "period($, 'quarter')"}, month, {"Week", "period($, 'week')"}}
	cycles           = []Variant{{"Month of the year", "month($)"}, {"Day of the week", "weekday($)"}}
)

// Variants lists the forms that a pill can change to.
func (d *Draft) Variants(p Pill) []Variant {
	switch {
	case p.Shelf == Values && p.Variant == "":
		return nil
	case p.Shelf == Values && p.SubjectType.IsNumber():
		return slices.Concat(numberAggregates, anyAggregates)
	case p.Shelf == Values:
		return anyAggregates
	case p.SubjectType.HasDate():
		return d.grains(p.SubjectType)
	case p.SubjectType == table.Time:
		return []Variant{hour, exact}
	case p.Variant != "":
		return []Variant{exact}
	}
	return nil
}

func (d *Draft) grains(t table.Type) []Variant {
	grains := slices.Clone(periods)
	if t != table.Date {
		grains = append(grains, day)
	}
	if grains = append(grains, exact); d.scope.FiscalLead() > 0 {
		grains = append(grains, fiscalYear, fiscalQuarter)
	}
	if grains = append(grains, cycles...); t != table.Date {
		grains = append(grains, hour)
	}
	return grains
}

// Is reports whether the pill has that form.
func (p Pill) Is(v Variant) bool { return p.Variant == v.Name || p.Variant == "" && v == exact }

// Top keeps the values that rank highest by a measure, and makes one of the others.
type Top struct{ Count, By string }

var (
	banded = regexp.MustCompile(`(?s)^bin\((.+), ?([\d.]+)\)$`)
	topped = regexp.MustCompile(`(?s)^top\((.+?), ?(\d+), ?(.+)\)$`)
)

func (d *Draft) readVariant(p *Pill) {
	found := func(subject, variant string) bool {
		e, err := d.scope.Check(subject)
		if err != nil || e.Level != formula.PerRow {
			return false
		}
		p.Subject, p.SubjectType, p.Variant = d.canonical(subject, e), e.Type, variant
		return true
	}
	if parts := banded.FindStringSubmatch(p.Formula); parts != nil && found(parts[1], "Bands") {
		p.Band = parts[2]
	} else if parts := topped.FindStringSubmatch(p.Formula); parts != nil && found(parts[1], "Top") {
		p.Top = Top{parts[2], parts[3]}
	}
	for _, v := range slices.Concat(numberAggregates, anyAggregates, periods, cycles, []Variant{day, hour, fiscalYear, fiscalQuarter}) {
		if subject, ok := v.pattern.subjectIn(p.Formula); ok && found(subject, v.Name) {
			return
		}
	}
}

func (d *Draft) vary(p Pill, name string) error {
	variants := d.Variants(p)
	at := slices.IndexFunc(variants, func(v Variant) bool { return v.Name == name })
	if at < 0 {
		return errGone
	} else if p.Is(variants[at]) {
		return nil
	}
	// Its label and format were chosen for what it was.
	d.replace(p, query.Item{Formula: variants[at].pattern.of(p.Subject)})
	if year := (query.Item{Formula: fiscalYear.pattern.of(p.Subject)}); variants[at] == fiscalQuarter && !slices.Contains(d.Block().Shown(), year) {
		d.insert(p.Shelf, p.Index, year) // or the quarters of all years would be added together
	}
	return nil
}

// SetBand groups a pill's numbers into bands of one width.
func (d *Draft) SetBand(p Pill, width string) error {
	number, err := formula.Literal(table.Decimal, width)
	if err != nil || number.Value.Float() <= 0 {
		return fault.InField("width", "give a width above zero, such as 10 or 0.5")
	}
	return d.reform(p, "width", fmt.Sprintf("bin(%s, %s)", p.Subject, number.Written()))
}

// SetTop keeps the highest of a pill's values, and shows the rest as one.
func (d *Draft) SetTop(p Pill, top Top) error {
	count, err := formula.Literal(table.Integer, top.Count)
	if err != nil || count.Type != table.Integer || count.Value.Float() < 1 || count.Value.Float() > formula.MaxTop {
		return fault.InField("count", "give a whole number from 1 to %d", formula.MaxTop)
	}
	return d.reform(p, "by", fmt.Sprintf("top(%s, %s, %s)", p.Subject, count.Written(), top.By))
}

func (d *Draft) reform(p Pill, input, text string) error {
	if _, err := d.scope.Check(text); err != nil {
		return fault.InField(input, "%w", err)
	}
	return d.edit(func() error {
		d.replace(p, query.Item{Formula: text, Label: p.Label})
		return nil
	})
}

// Rankings lists what a top can be ranked by: what it is now, the block's values, then the source's measures.
func (d *Draft) Rankings(p Pill) (fields []Field) {
	all := []Field{d.field(p.Top.By, formula.About{}, "")}
	for _, value := range d.Pills(Values) {
		all = append(all, Field{Formula: value.Formula, Label: value.Title})
	}
	for _, field := range append(all, d.measures(true)...) {
		e, err := d.scope.Check(field.Formula)
		if err == nil && e.Level == formula.PerGroup && !slices.ContainsFunc(fields, func(f Field) bool { return f.Formula == field.Formula }) {
			fields = append(fields, field)
		}
	}
	return fields
}
