package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"almanac/services/report"
	"almanac/services/table"
)

// These describe what huma cannot see for itself: types with two written forms, and bodies that stream.

type itemSchema struct{}

type labelledItem struct {
	Formula string       `json:"formula"`
	Label   string       `json:"label,omitempty"`
	Format  table.Format `json:"format,omitempty"`
}

func (itemSchema) Schema(huma.Registry) *huma.Schema {
	// With no type of its own, so that the item's decoder, which names the fault, has the last word.
	return &huma.Schema{Description: "A formula, or an object with formula, label and format", Examples: []any{
		"sum(total)", labelledItem{"sum(total)", "Total", table.Format{Currency: "USD"}},
	}}
}

type valuesSchema struct{}

func (valuesSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Description: "A list of values, or one value", Examples: []any{[]string{"Norway", "Chile"}}}
}

type result struct {
	Columns []struct {
		Name string `json:"name"`
		Type string `json:"type" enum:"text,integer,decimal,float,boolean,date,time,timestamp,instant"`
	} `json:"columns"`
	Rows     [][]any `json:"rows"`
	Grouping []int   `json:"grouping,omitempty" doc:"For each row, a set bit for each dimension totalled over"`
}

type page struct {
	Page   int64    `json:"page"`
	Pages  int64    `json:"pages"`
	Blocks []result `json:"blocks"`
}

func describeStreams(api *huma.OpenAPI) {
	asJSON := func(t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{"application/json": {Schema: api.Components.Schemas.Schema(t, true, "")}}
	}
	files := map[string]*huma.MediaType{}
	for _, format := range report.Formats {
		files[format.MediaType] = &huma.MediaType{}
	}
	api.Paths["/query"].Post.Responses["200"].Content = asJSON(reflect.TypeFor[result]())
	api.Paths["/runs/{id}/pages/{n}"].Get.Responses["200"].Content = asJSON(reflect.TypeFor[page]())
	api.Paths["/runs/{id}/output"].Get.Responses["200"].Content = files
	tree := map[string]*huma.MediaType{"application/x-tar": {}}
	api.Paths["/apply"].Post.RequestBody = &huma.RequestBody{Required: true, Content: tree}
	api.Paths["/export"].Get.Responses["200"].Content = tree
}
