package dataset

import (
	"slices"

	"almanac/services/content"
	"almanac/services/fault"
)

// inputStamps stand for what a SQL dataset read.
type inputStamps struct {
	Rows    string `json:"rows"`
	Columns string `json:"columns"`
	// Origins are the ids of its inputs, of theirs, and so on.
	Origins []string `json:"origins"`
}

// inputs are the datasets that SQL reads, by its names for them.
type inputs map[string]state

func inputsOf(d Document, referenced map[string]content.Object) (inputs, error) {
	all := inputs{}
	for _, name := range d.InputNames() {
		object := referenced[d.Inputs[name]]
		if object.Kind != Kind {
			return nil, fault.InField("inputs", "the input %s is a %s, and must be a dataset", name, object.Kind)
		}
		input, err := stateOf(&object)
		if err != nil {
			return nil, err
		} else if input.Live != nil {
			return nil, fault.InField("inputs", "the input %s is live: make it an extract, or write this SQL over its connection", name)
		}
		all[name] = input
	}
	return all, nil
}

func (in inputs) stamps(d Document) (stamps inputStamps) {
	parts, columns := map[string][]string{}, map[string][]string{}
	for name, input := range in {
		parts[name] = input.Parts
		for _, column := range input.Columns {
			columns[name] = append(columns[name], column.Name, string(column.Type))
		}
		stamps.Origins = append(append(stamps.Origins, d.Inputs[name]), input.origins()...)
	}
	slices.Sort(stamps.Origins)
	return inputStamps{hashOf(parts), hashOf(columns), slices.Compact(stamps.Origins)}
}

// isBehind reports whether a SQL dataset's inputs have other rows than it read.
func (st state) isBehind(d Document, referenced map[string]content.Object) bool {
	if len(d.Inputs) == 0 {
		return false
	}
	in, err := inputsOf(d, referenced)
	return err != nil || in.stamps(d).Rows != st.Inputs.Rows
}
