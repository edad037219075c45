package studio

import (
	"regexp"
	"slices"
	"strings"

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
	sum           = Variant{"Sum", "sum($)"}
	average       = Variant{"Average", "avg($)"}
	distinct      = Variant{"Distinct count", "count_distinct($)"}
	exact         = Variant{"Exact value", "$"}
	year          = Variant{"Year", "period($, 'year')"}
	month         = Variant{"Month", "period($, 'month')"}
	day           = Variant{"Day", "period($, 'day')"}
	hour          = Variant{"Hour of the day", "hour($)"}
	fiscalYear    = Variant{"Fiscal year", "fiscal_year($)"}
	fiscalQuarter = Variant{"Fiscal quarter", "fiscal_quarter($)"}

	numberAggregates = []Variant{sum, average, {"Median", "median($)"}}
	anyAggregates    = []Variant{{"Lowest", "min($)"}, {"Highest", "max($)"}, {"Count", "count($)"}, distinct}
	periods          = []Variant{year, {"Quarter", "period($, 'quarter')"}, month, {"Week", "period($, 'week')"}}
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
	if itsYear := (query.Item{Formula: fiscalYear.pattern.of(p.Subject)}); variants[at] == fiscalQuarter && !slices.Contains(d.Block().Shown(), itsYear) {
		d.insert(p.Shelf, p.Index, itsYear) // or the quarters of all years would be added together
	}
	return nil
}
