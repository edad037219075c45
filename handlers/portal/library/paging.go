package library

import (
	"net/http"

	"almanac/handlers/web"
	views "almanac/views/library"
)

const pageSize = 100

// paged returns the page of a list that the request asks for.
func paged[T any](r *http.Request, fetch func(offset, limit int) ([]T, error)) ([]T, views.Paging, error) {
	number, err := web.Ordinal(r.Form, "page", 1)
	if err != nil {
		return nil, views.Paging{}, err
	}
	items, err := fetch((number-1)*pageSize, pageSize+1)
	return items[:min(len(items), pageSize)], views.Paging{Number: number, HasNext: len(items) > pageSize}, err
}
