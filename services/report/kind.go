package report

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/picture"
)

// state is what a saved report remembers beside its document.
type state struct {
	// SourceName is what the source was called when the formulas were written, so that a rename breaks none.
	SourceName string `json:"source_name"`
}

// FormerName returns the name by which a saved report's formulas may call its source.
func FormerName(object content.Object) string { return stateOf(object).SourceName }

func stateOf(object content.Object) (saved state) {
	_ = json.Unmarshal(object.State, &saved) // without it, only the present name is known
	return saved
}

// MapReferences implements content.Kind.
func (s *Service) MapReferences(document json.RawMessage, to func(string) (string, error)) (json.RawMessage, error) {
	d, err := Decode(document)
	if err != nil {
		return nil, err
	}
	if d.Source == "" {
		return nil, fault.New(fault.Invalid, "a report needs a source")
	}
	d, err = d.mapReferences(to)
	return d.Encode(), err
}

func (d Document) mapReferences(to func(string) (string, error)) (_ Document, err error) {
	follow := func(key string, reference *string) {
		if err == nil && *reference != "" {
			*reference, err = to(*reference)
			err = fault.Prefix(err, "%s", key)
		}
	}
	follow("source", &d.Source)
	follow("logo", &d.Paper.Logo)
	d.Blocks = slices.Clone(d.Blocks)
	for i := range d.Blocks {
		follow("drill", &d.Blocks[i].Drill.Report)
	}
	return d, err
}

// ByID returns a document whose references are bare ids, as those of a stored one are, in the form that saving takes.
func (d Document) ByID() Document {
	d, _ = d.mapReferences(func(id string) (string, error) { return content.ByID(id), nil })
	return d
}

// Prepare implements content.Kind. It plans every block, and runs none.
func (s *Service) Prepare(_ context.Context, draft content.Draft) (content.Prepared, error) {
	d, err := Decode(draft.Document)
	if err != nil {
		return content.Prepared{}, err
	}
	source := draft.Referenced[d.Source]
	schema, err := answers.Describe(draft.Actor, source)
	if err != nil {
		return content.Prepared{}, err
	}
	saved := state{SourceName: source.Name}
	if err = d.Check(schema); err != nil && draft.Previous != nil && source.Kind == dataset.Kind {
		saved = stateOf(*draft.Previous)
		schema.Tables[0].Alias = saved.SourceName
		err = d.Check(schema)
	}
	if err == nil {
		err = d.checkReferenced(schema.Scope, draft.Referenced)
	}
	if err != nil {
		return content.Prepared{}, fault.InField(fault.FieldOf(err), "%w", err)
	}
	encoded, err := json.Marshal(saved)
	return content.Prepared{Document: d.Encode(), State: encoded}, err
}

func (d Document) checkReferenced(scope formula.Scope, referenced map[string]content.Object) error {
	if logo := referenced[d.Paper.Logo]; d.Paper.Logo != "" && logo.Kind != picture.Kind {
		return fault.InField("logo", "the logo must be an image, and %s is a %s", logo.Name, logo.Kind)
	}
	for i, block := range d.Blocks {
		if block.Drill.Report == "" {
			continue
		}
		if err := d.CheckDrill(scope, block, referenced[block.Drill.Report]); err != nil {
			return d.inBlock(i, err)
		}
	}
	return nil
}

// CheckDrill reports why a block's numbers cannot lead to that object.
func (d Document) CheckDrill(scope formula.Scope, block Block, target content.Object) error {
	if target.Kind != Kind {
		return fmt.Errorf("drill must lead to a report, and %s is a %s", target.Name, target.Kind)
	}
	settings, err := d.Settings(scope, nil)
	if err != nil {
		return err
	}
	other, err := Decode(target.Document)
	if err != nil {
		return err
	}
	return d.handover(scope, settings, other.Prompts).checkTarget(block)
}
