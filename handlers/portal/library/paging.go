package library

import (
	"net/http"
	"strconv"

	"almanac/services/fault"
	views "almanac/views/library"
)

const pageSize = 100

// paged returns the page of a list that the request asks for.
func paged[T any](r *http.Request, fetch func(offset, limit int) ([]T, error)) ([]T, views.Paging, error) {
	number, err := numberIn(r, "page", 1)
	if err != nil {
		return nil, views.Paging{}, err
	}
	items, err := fetch((number-1)*pageSize, pageSize+1)
	return items[:min(len(items), pageSize)], views.Paging{Number: number, HasNext: len(items) > pageSize}, err
}

// numberIn returns a field that counts from 1.
func numberIn(r *http.Request, field string, otherwise int) (int, error) {
	if r.FormValue(field) == "" {
		return otherwise, nil
	}
	number, err := strconv.ParseInt(r.FormValue(field), 10, 32)
	if err != nil || number < 1 {
		return 0, fault.New(fault.Invalid, "%s must be a whole number from 1", field)
	}
	return int(number), nil
}
