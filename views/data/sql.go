package data

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"almanac/services/content"
	"almanac/services/dataset"
	"almanac/services/source"
	"almanac/services/table"
	"almanac/views/ui"
)

// Draft is what the SQL editor holds. With no Connection, it reads its Inputs.
type Draft struct {
	// DatasetID and Version are those of the dataset that it changes, if any.
	DatasetID string
	Version   int

	Connection, Schema string
	Inputs             []Input
	SQL                string
}

// Input is a dataset that the SQL reads. It has no Path if the user may not see it.
type Input struct {
	ID, Alias, Path string
	dataset.Data
}

// Catalog is a draft with all that it could read.
type Catalog struct {
	Draft
	Connections, Datasets []content.Object
	Schemas               []string
	Tables                []source.Table
	// Problem is why the tables cannot be listed.
	Problem error
}

// SaveForm is the dialog that saves a draft.
type SaveForm struct {
	Draft
	Name, FolderID, Mode string
	Folders              []content.Object
}

var (
	notInAlias = regexp.MustCompile(`[^\pL\pN]+`)
	simpleName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
	// reserved are the words that are both likely as a name and refused as one, or taken for something else.
	reserved = strings.Fields(`all case check column condition default desc end from group in index interval key left limit
		offset order range rank references release right row rows select show table to union user values when where window`)
)

// Add makes a dataset an input, under a name that is free and easy to type.
func (d *Draft) Add(object content.Object) {
	base := cmp.Or(strings.Trim(notInAlias.ReplaceAllString(strings.ToLower(object.Name), "_"), "_"), "input")
	alias := base
	for n := 2; slices.ContainsFunc(d.Inputs, func(in Input) bool { return strings.EqualFold(in.Alias, alias) }); n++ {
		alias = base + "_" + strconv.Itoa(n)
	}
	d.Inputs = append(d.Inputs, Input{ID: object.ID, Alias: alias})
}

// SQLName writes a name as a person would in the product's SQL, or in DuckDB's for "": in quotes only if need be.
func SQLName(product source.Product, name string) string {
	if simpleName.MatchString(name) && !slices.Contains(reserved, name) {
		return name
	}
	quote := `"`
	if product == source.MySQL || product == source.MariaDB {
		quote = "`"
	}
	return quote + strings.ReplaceAll(name, quote, quote+quote) + quote
}

// SQLTable is SQLName for a table's full name.
func SQLTable(product source.Product, fullName string) string {
	parts, _ := source.SplitName(fullName) // with a name that is none, there is nothing to write
	for i, part := range parts {
		parts[i] = SQLName(product, part)
	}
	return strings.Join(parts, ".")
}

func (c Catalog) origins() []ui.Option {
	options := []ui.Option{{Label: "Datasets"}}
	for _, connection := range c.Connections {
		options = append(options, ui.Option{Value: connection.ID, Label: connection.Path})
	}
	if !slices.ContainsFunc(options, func(o ui.Option) bool { return o.Value == c.Connection }) {
		options = append(options, ui.Option{Value: c.Connection, Label: "A connection that you may not read"})
	}
	return options
}

func optionsOf(values []string) (options []ui.Option) {
	for _, value := range values {
		options = append(options, ui.Option{Value: value, Label: value})
	}
	return options
}

func iconOf(t table.Type) string {
	switch {
	case t.IsNumber():
		return "hash"
	case t.HasDate():
		return "calendar"
	}
	return cmp.Or(map[table.Type]string{table.Time: "clock", table.Boolean: "toggle-left"}[t], "type")
}
