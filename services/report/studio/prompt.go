package studio

import (
	"slices"

	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/report"
	"almanac/services/table"
)

func (d *Draft) addPrompt(field table.Column) {
	prompt := report.Prompt{Name: promptName(field.Name), Field: written(field, "")}
	if slices.ContainsFunc(d.Prompts, func(there report.Prompt) bool { return there.Field == prompt.Field }) {
		return
	}
	for d.Prompts.Index(prompt.Name) >= 0 {
		prompt.Name += "_"
	}
	if label := formula.Readable(field.Name); label != formula.Readable(prompt.Name) {
		prompt.Label = label
	}
	d.Prompts = append(d.Prompts, prompt)
}

// Setting returns a prompt with its default. One whose field is wrong has only its name and label.
func (d *Draft) Setting(name string) (report.Setting, error) {
	i := d.Prompts.Index(name)
	if i < 0 {
		return report.Setting{}, errGone
	}
	settings, err := report.Document{Prompts: d.Prompts[i : i+1]}.Settings(d.scope, nil)
	if err != nil {
		return report.Setting{Name: name, Label: formula.Readable(name)}, err
	}
	return settings[0], nil
}

// SetPrompt gives a prompt its label and its default. Nothing changes if a value does not suit it.
func (d *Draft) SetPrompt(name, label string, values []string) error {
	i := d.Prompts.Index(name)
	if i < 0 {
		return errGone
	}
	prompt := &d.Prompts[i]
	if _, err := (report.Document{Prompts: report.Prompts{*prompt}}).Settings(d.scope, report.Params{name: values}); err != nil {
		return fault.InField("default", "%w", err)
	}
	if prompt.Label, prompt.Default = label, values; label == formula.Readable(name) {
		prompt.Label = ""
	}
	return nil
}
