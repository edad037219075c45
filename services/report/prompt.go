package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/query"
	"almanac/services/table"
)

// Prompt is a question that a report puts to its reader.
type Prompt struct {
	Name  string `json:"-"`
	Label string `json:"label,omitempty"`
	// Field filters every block to the values given. Without one, the prompt is only there for :name.
	Field string `json:"field,omitempty"`
	// Type is that of a prompt without a field; text by default.
	Type    table.Type `json:"type,omitempty"`
	Default Values     `json:"default,omitempty"`
	// Required keeps the report from running until the prompt has a value.
	Required bool `json:"required,omitempty"`
}

// Params are the values given for prompts, by name. A name with no values turns a default off.
type Params map[string][]string

// Values is a list of values, which an author may write as one, and as numbers or booleans.
type Values []string

// UnmarshalJSON keeps every digit of a number. Null is the blank value.
func (v *Values) UnmarshalJSON(data []byte) error {
	list := []json.RawMessage{data}
	if data[0] == '[' || string(data) == "null" {
		if err := json.Unmarshal(data, &list); err != nil {
			return err
		}
	}
	*v = make(Values, len(list))
	for i, raw := range list {
		if raw[0] == '[' || raw[0] == '{' {
			return errors.New("a prompt's value must be text, a number, true or false")
		}
		if json.Unmarshal(raw, &(*v)[i]) != nil {
			(*v)[i] = string(raw)
		}
	}
	return nil
}

// Prompts are written as a map by name, whose order is kept.
type Prompts []Prompt

func promptName(p *Prompt) *string { return &p.Name }

// MarshalJSON writes the map.
func (p Prompts) MarshalJSON() ([]byte, error) { return content.MarshalByName(p, promptName) }

// UnmarshalJSON reads the map.
func (p *Prompts) UnmarshalJSON(data []byte) (err error) {
	*p, err = content.UnmarshalByName(data, "prompt", "field", promptName)
	return err
}

// Index returns the place of the prompt with that name, or -1.
func (p Prompts) Index(name string) int {
	return slices.IndexFunc(p, func(prompt Prompt) bool { return prompt.Name == name })
}

// Settings checks the prompts and the values given, and fills in the defaults.
func (d Document) Settings(scope formula.Scope, given Params) ([]Setting, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if d.Prompts.Index(name) < 0 {
			return nil, fault.New(fault.Invalid, "this report has no prompt %q%s", name, d.Prompts.offer())
		}
	}
	settings := make([]Setting, len(d.Prompts))
	for i, prompt := range d.Prompts {
		column, err := prompt.column(scope)
		if err != nil {
			return nil, fault.New(fault.Invalid, "prompt %s: %w", prompt.Name, err)
		}
		values, isGiven := given[prompt.Name]
		if !isGiven {
			values = prompt.Default
		}
		settings[i] = Setting{
			Name: prompt.Name, Label: cmp.Or(prompt.Label, formula.Readable(prompt.Name)), Column: column, Listed: prompt.Field != "",
			Required: prompt.Required, HasDefault: len(prompt.Default) > 0, Values: values, Today: scope.Today, Calendar: scope.Calendar,
		}
	}
	// Checked here, so that a wrong value is not blamed on the first block that meets it.
	return settings, query.CheckSelections(d.prompted(settings), scope)
}

func (p Prompts) offer() string {
	names := make([]string, len(p))
	for i, prompt := range p {
		names[i] = prompt.Name
	}
	return "; its prompts: " + cmp.Or(strings.Join(names, ", "), "none")
}

func (p Prompt) column(scope formula.Scope) (table.Column, error) {
	switch {
	case p.Field != "" && p.Type != "":
		return table.Column{}, errors.New("a prompt with a field takes its type from it, so leave type out")
	case p.Field != "":
		field, err := scope.Check(p.Field)
		if err != nil {
			return table.Column{}, err
		}
		return field.Column, nil
	case p.Type != "" && !slices.Contains(table.Types, p.Type):
		return table.Column{}, fmt.Errorf("there is no type %q; the types are %v", p.Type, table.Types)
	}
	return table.Column{Type: cmp.Or(p.Type, table.Text)}, nil
}

// prompted returns a question that holds only the prompts' part.
func (d Document) prompted(settings []Setting) query.Question {
	question := query.Question{Prompts: map[string]formula.Prompt{}}
	for i, setting := range settings {
		question.Prompts[setting.Name] = formula.Prompt{Type: setting.Column.Type, Values: setting.Values}
		if setting.Listed {
			question.Selections = append(question.Selections, query.Selection{Name: setting.Name, Field: d.Prompts[i].Field, Values: setting.Values})
		}
	}
	return question
}
