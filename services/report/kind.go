package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/query"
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
	d.Source, err = to(d.Source)
	return d.Encode(), fault.Prefix(err, "source")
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
	if err = d.check(schema); err != nil && draft.Previous != nil && source.Kind == dataset.Kind {
		saved = stateOf(*draft.Previous)
		schema.Tables[0].Alias = saved.SourceName
		err = d.check(schema)
	}
	if err != nil {
		return content.Prepared{}, fault.InField(fault.FieldOf(err), "%w", err)
	}
	encoded, err := json.Marshal(saved)
	return content.Prepared{Document: d.Encode(), State: encoded}, err
}

func (d Document) check(schema query.Source) error {
	schema.Policies = nil // they choose rows, and make no question wrong
	switch {
	case len(d.Blocks) == 0:
		return errors.New("a report needs at least one block")
	case len(d.Blocks) > MaxBlocks || len(d.Prompts) > MaxPrompts:
		return fmt.Errorf("a report may have at most %d blocks and %d prompts", MaxBlocks, MaxPrompts)
	case d.PageRows < 0 || d.PageRows > MaxPageRows:
		return fmt.Errorf("page_rows must be from 1 to %d", MaxPageRows)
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
	for i, block := range d.Blocks {
		err := block.check()
		if err == nil && block.Type != Text {
			_, err = query.Compile(d.Question(block, settings), schema)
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

func (d Document) inBlock(index int, err error) error {
	if len(d.Blocks) > 1 {
		err = fmt.Errorf("block %d: %w", index+1, err)
	}
	return fault.InField(fmt.Sprint("blocks.", index), "%w", err) // by which apply finds the line
}

func (b Block) isCutAtAComma() bool {
	items := slices.Concat(b.Groups, b.Dimensions, b.Measures, b.Filters, b.Sort)
	unclosed := func(item query.Item) int { return strings.Count(item.Formula, "(") - strings.Count(item.Formula, ")") }
	opens := slices.IndexFunc(items, func(item query.Item) bool { return unclosed(item) > 0 })
	return opens >= 0 && slices.ContainsFunc(items[opens:], func(item query.Item) bool { return unclosed(item) < 0 })
}

func (b Block) check() error {
	lists := b.Detail || b.Limit != nil || len(b.Groups)+len(b.Dimensions)+len(b.Sort) > 0
	switch {
	case !slices.Contains(Types, b.Type):
		return fmt.Errorf("a block's type must be one of %s, not %q", strings.Join(Types, ", "), b.Type)
	case b.Type == Text && (lists || len(b.Measures)+len(b.Filters) > 0):
		return errors.New("a text block has only a title and text")
	case b.Type != Text && b.Text != "":
		return fmt.Errorf("a %s has no text; put it in a text block", b.Type)
	case b.Type == Figure && (lists || len(b.Measures) == 0):
		return errors.New("a figure has measures and filters only, and at least one measure")
	}
	return nil
}
