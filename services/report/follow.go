package report

import (
	"context"
	"errors"
	"slices"

	"almanac/services/actor"
	"almanac/services/answers"
	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/table"
)

// Follow returns where a click leads from a view of a report: to another view of it, or to the report that its block
// names. Start checks the answer as it does any request.
func (s *Service) Follow(ctx context.Context, who actor.Actor, object content.Object, from Request, place Place) (content.Object, Request, error) {
	deeper := Request{Params: from.Params, Drill: append(slices.Clone(from.Drill), place)}
	report, err := s.open(ctx, who, object, from.Params)
	if err == nil {
		err = s.drillAll(&report, from.Drill)
	}
	if err != nil {
		return object, deeper, err
	}
	block, answer, err := report.clicked(place)
	if err != nil {
		return object, deeper, err
	}
	if place.Column < answer.Shape.Dimensions {
		deeper.Drill[len(from.Drill)] = place.upToColumn(answer.Shape)
		return object, deeper, nil
	}
	target, err := s.optional(ctx, who, object, block.Drill.Report)
	if err != nil || target.Right < content.View {
		return object, deeper, err
	}
	params, err := s.paramsFor(ctx, who, target, report, answer, place)
	if errors.Is(err, errNoPromptValue) && report.seesSource() && !block.Detail {
		return object, deeper, nil
	}
	return target, Request{Params: params}, err
}

var errNoPromptValue = fault.New(fault.Invalid, "this group cannot be given to the other report's prompts: choose a number that belongs to one value")

// paramsFor sets a target's prompts from the report's own, then from the steps drilled, then from the place: each is
// narrower than the one before.
func (s *Service) paramsFor(ctx context.Context, who actor.Actor, target content.Object, from opened, answer *answers.Answer, place Place) (Params, error) {
	d, err := Decode(target.Document)
	if err != nil {
		return nil, err
	}
	h := from.handover(from.source.Scope(), from.settings, d.Prompts)
	periods := h.carry(from.Prompts, from.settings)
	for _, match := range slices.Concat(from.matches...) {
		if to, ok := h.promptFor(match.Field, ""); ok && !to.set(match.Value, &periods) {
			return nil, errNoPromptValue
		}
	}
	row := place.row(answer.Shape)
	for i, item := range from.Blocks[place.Block].Shown()[:answer.Shape.Dimensions] {
		to, ok := h.promptFor(item.Formula, item.Label)
		switch {
		case !ok:
		case !answer.Shape.Keeps(row.Rolled, i):
			to.undefault()
		case to.ranked && row.Values[i] == table.ValueOf(formula.Others) && to.Field != "" && to.period == "" && !answer.Shape.Cut:
			if h.params[to.Name], err = s.others(ctx, who, target, to, from, answer, i); err != nil {
				return nil, err
			}
		case !to.set(row.Values[i], &periods):
			return nil, errNoPromptValue
		}
	}
	if !narrowAll(periods) {
		return nil, errNoPromptValue
	}
	return h.params, nil
}

// others spells out a top()'s "All others": the values that the target would offer this reader, less those that the
// block names. So it gives away none that the target does not.
func (s *Service) others(ctx context.Context, who actor.Actor, target content.Object, to receiver, from opened, answer *answers.Answer, dimension int) ([]string, error) {
	if err := from.guard(ctx); err != nil {
		return nil, err
	}
	choices, err := s.Choices(ctx, who, target, to.Name, to.params, "")
	if err != nil {
		return nil, err
	}
	if chosen := to.params[to.Name]; slices.ContainsFunc(chosen, choices.isRange) {
		return nil, errNoPromptValue
	} else if len(chosen) > 0 {
		choices.Offered, choices.More = slices.Clone(chosen), false
	}
	named := map[string]bool{}
	for row, err := range s.storedRows(ctx, answer) {
		if err != nil {
			return nil, err
		}
		if answer.Shape.Keeps(row.Rolled, dimension) {
			named[row.Values[dimension].String()] = true
		}
	}
	rest := slices.DeleteFunc(choices.Offered, func(value string) bool { return named[value] })
	if choices.More || len(rest) == 0 {
		return nil, errNoPromptValue
	}
	return rest, nil
}
