package modeller

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/fault"
	"almanac/services/formula"
	"almanac/services/model"
	"almanac/services/query"
)

// Editor is a draft with what is known of it. A draft may have problems, such as a measure whose table was removed.
// An edit fails only for a problem with the part that it writes; the Editor is then of no further use.
type Editor struct {
	Draft
	// Saved is the model as it stands in the library, or nil.
	Saved *content.Object
	// Datasets holds those that the author may see, by id.
	Datasets map[string]content.Object
	// Scope has every table, field and measure, sound or not.
	Scope formula.Scope
	// Schema is the parts that have no problem, less the policies.
	Schema   query.Source
	Problems Problems

	service *Service
	who     actor.Actor
	data    map[string]dataset.Data
	sound   model.Document
}

func (s *Service) newEditor(who actor.Actor, draft Draft) *Editor {
	return &Editor{Draft: draft, service: s, who: who, Datasets: map[string]content.Object{}, data: map[string]dataset.Data{}}
}

// Problems says what is wrong with each part of a draft, by the part's key in the document.
type Problems map[string]error

// The kinds of part.
const (
	Tables      = "tables"
	Joins       = "joins"
	Measures    = "measures"
	Hierarchies = "hierarchies"
	Policies    = "policies"
)

// Part returns the key of a part, given its name or its place in its list.
func Part[N string | int](kind string, name N) string { return fmt.Sprintf("%s.%v", kind, name) }

// FieldPart returns the key of a table's field.
func FieldPart(tableName, field string) string { return Part(Tables, tableName) + ".fields." + field }

// Within counts the problems of a part, or of a kind of part, with those of all that it holds.
func (p Problems) Within(part string) (count int) {
	for key := range p {
		if key == part || strings.HasPrefix(key, part+".") {
			count++
		}
	}
	return count
}

// note records a refusal without the words that say where it is. Any other error is returned.
func (p Problems) note(part string, err error) error {
	if !fault.Is(err, fault.Invalid) {
		return err
	}
	if cause := errors.Unwrap(errors.Unwrap(err)); cause != nil {
		err = fault.New(fault.Invalid, "%w", cause)
	}
	p[part] = err
	return nil
}

// Data returns the rows and columns of a table's dataset, and none if the author may not see it.
func (e *Editor) Data(t model.Table) dataset.Data { return e.data[t.Dataset] }

func (e *Editor) fetch(ctx context.Context, datasetID string) error {
	if _, known := e.data[datasetID]; known {
		return nil
	}
	object, err := e.service.library.GetByID(ctx, e.who, datasetID)
	if err != nil {
		return fault.Prefix(err, "the dataset")
	}
	data, err := dataset.DataOf(object)
	if err == nil {
		e.Datasets[datasetID], e.data[datasetID] = object, data
	}
	return err
}
