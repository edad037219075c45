package report

import (
	"errors"
	"slices"
	"strings"

	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// handover sets the prompts of a report that another drills to. Its scope is that of the report that is left.
type handover struct {
	scope   formula.Scope
	prompts Prompts
	params  Params
}

func (d Document) handover(scope formula.Scope, settings []Setting, prompts Prompts) handover {
	scope.Prompts = d.prompted(settings).Prompts
	return handover{scope, prompts, Params{}}
}

// receiver is the prompt that takes the values of one formula.
type receiver struct {
	Prompt
	handover
	// period is the function that gave the values, if the prompt takes them as ranges of days: period(), with its unit,
	// or one of wholeYears or partsOfYears.
	period, unit string
	// ranked is true for the values of a top().
	ranked bool
}

// promptFor finds the prompt on the same field as a formula, else the one named after it, else the one on the date
// that it is a period of.
func (h handover) promptFor(text, label string) (receiver, bool) {
	e, err := h.scope.Check(text)
	if err != nil { // a prompt without a field has only its name
		e = &formula.Expr{}
	}
	to := receiver{handover: h, ranked: e.Op == "top"}
	if to.ranked {
		e = e.Args[0]
	}
	var date *formula.Expr
	if e.Op == "period" || slices.Contains(wholeYears, e.Op) || slices.Contains(partsOfYears, e.Op) {
		if date, to.period = e.Args[0], e.Op; e.Op == "period" {
			to.unit = e.Args[1].Value.String()
		}
		if date.Op == formula.ConvertOp {
			date = date.Args[0]
		}
	}
	fields := make([]*formula.Expr, len(h.prompts)) // nil for one that means nothing here
	for i, prompt := range h.prompts {
		if field, err := h.scope.Check(prompt.Field); err == nil {
			fields[i] = field
		}
	}
	at := slices.IndexFunc(fields, e.Same)
	for i := 0; at < 0 && i < len(fields); i++ {
		if isNamed(h.prompts[i], label) || fields[i] == nil && isNamed(h.prompts[i], e.Name) {
			at = i
		}
	}
	if at < 0 && date != nil {
		at = slices.IndexFunc(fields, date.Same)
	}
	if at < 0 {
		return to, false
	}
	if to.Prompt = h.prompts[at]; to.Field == "" || e.Same(fields[at]) || date != nil && e.Op != "period" && !date.Same(fields[at]) {
		to.period = ""
	}
	return to, true
}

func isNamed(prompt Prompt, name string) bool {
	return name != "" && strings.EqualFold(formula.Readable(prompt.Name), formula.Readable(name))
}

// given is values for a receiver.
type given struct {
	receiver
	values []string
}

// carry passes on the values of the report's own prompts, but for periods, which it returns.
func (h handover) carry(own Prompts, settings []Setting) (periods []given) {
	for i, prompt := range own {
		switch to, ok := h.promptFor(prompt.Field, prompt.Name); {
		case !ok:
		case to.period == "":
			h.params[to.Name] = settings[i].Values
		case len(settings[i].Values) == 0:
			to.undefault()
		default:
			periods = append(periods, given{to, settings[i].Values})
		}
	}
	return periods
}

// undefault turns the prompt's default off, as a total is over all of its values.
func (r receiver) undefault() {
	if _, given := r.params[r.Name]; !given {
		r.params[r.Name] = nil
	}
}

// set gives the prompt one value, and reports whether a prompt can say it. A period is only added to those that wait.
func (r receiver) set(value table.Value, periods *[]given) bool {
	text := value.String()
	switch {
	case !value.IsNull() && (text == "" || r.ranked && text == formula.Others):
		return false
	case r.period != "":
		*periods = append(*periods, given{r, []string{text}})
	default:
		r.params[r.Name] = []string{text}
	}
	return true
}

// checkTarget makes sure that a block's numbers tell the report that they open something.
func (h handover) checkTarget(block Block) error {
	dimensions := block.Shown()[:len(block.Shown())-len(block.Measures)]
	if len(dimensions) == 0 || slices.ContainsFunc(dimensions, func(item query.Item) bool {
		_, ok := h.promptFor(item.Formula, item.Label)
		return ok
	}) {
		return nil
	}
	return errors.New("the report that it drills to has no prompt for any of this block's dimensions: give that report a prompt on the same field, or one named after a dimension's label")
}
