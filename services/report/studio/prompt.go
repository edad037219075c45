package studio

import (
	"cmp"
	"slices"
	"strings"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/report"
)

func (d *Draft) changePrompts(c Change) error {
	switch at := d.Prompts.Index(c.Spot); {
	case c.Action == AddPrompt && c.Field != "":
		return d.addPrompt(c.Field)
	case c.Action == AddPrompt:
		p, err := d.Pill(c.Spot)
		if err != nil {
			return err
		}
		return d.addPrompt(p.Subject)
	case at < 0:
		return errGone
	case c.Action == MovePrompt:
		d.Prompts = moved(d.Prompts, at, min(c.index(), len(d.Prompts)-1))
	default:
		d.Prompts = slices.Delete(d.Prompts, at, at+1)
	}
	return nil
}

func (d *Draft) addPrompt(field string) error {
	if slices.ContainsFunc(d.Prompts, func(there report.Prompt) bool { return there.Field == field }) {
		return nil
	}
	return d.SetPrompt(report.Prompt{Label: d.field(field, formula.About{}, "").Label, Field: field})
}

// Setting returns a prompt with its default. One that is wrong has only its name and label.
func (d *Draft) Setting(prompt report.Prompt) (report.Setting, error) {
	settings, err := report.Document{Prompts: report.Prompts{prompt}}.Settings(d.source.Scope(), nil)
	if err != nil {
		return report.Setting{Name: prompt.Name, Label: cmp.Or(prompt.Label, formula.Readable(prompt.Name))}, err
	}
	return settings[0], nil
}

// SetPrompt replaces the prompt of the same name. One without a name is added, and named after its label.
func (d *Draft) SetPrompt(prompt report.Prompt) error {
	at := d.Prompts.Index(prompt.Name)
	if at < 0 {
		prompt.Name = d.freePromptName(prompt.Label)
	}
	if prompt.Label == formula.Readable(prompt.Name) {
		prompt.Label = ""
	}
	if err := d.checkPrompt(prompt); err != nil {
		return err
	}
	switch {
	case at >= 0:
		d.Prompts[at] = prompt
	case len(d.Prompts) >= report.MaxPrompts:
		return fault.New(fault.Invalid, "a report may have at most %d prompts", report.MaxPrompts)
	default:
		d.Prompts = append(d.Prompts, prompt)
	}
	d.readPrompts()
	return nil
}

func (d *Draft) checkPrompt(prompt report.Prompt) error {
	if prompt.Field != "" {
		if e, err := d.source.Scope().Check(prompt.Field); err != nil {
			return fault.InField("field", "%w", err)
		} else if e.Level != formula.PerRow {
			return fault.InField("field", "a reader chooses among the values of a field, or of a formula of one row")
		}
	}
	for _, value := range prompt.Default {
		if _, err := formula.Given(prompt.Type, value); err != nil {
			return fault.InField("default", "%w", err)
		}
	}
	if _, err := d.Setting(prompt); err != nil {
		return fault.InField("default", "%w", err)
	}
	return nil
}

func (d *Draft) freePromptName(label string) string {
	name := cmp.Or(strings.Join(wordsOf(label), "_"), "prompt")
	for d.Prompts.Index(name) >= 0 {
		name += "_"
	}
	return name
}
