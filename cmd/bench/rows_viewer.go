package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// viewerLink finds the report's address and the run's id in a page of the viewer.
var viewerLink = regexp.MustCompile(`(/reports/\w+)/groups\?run=(\w+)`)

// measureViewer times what a reader does with a long grouped report. None of it has a target.
func measureViewer(ctx context.Context, b *bench) error {
	t, err := b.table(ctx, b.Rows)
	if err != nil {
		return err
	}
	rows := count(t.len()) + " rows"
	open, groups := &figure{work: "First page of a grouped list of " + rows}, &figure{work: "List its groups"}
	find, next := &figure{work: "Find a customer in it"}, &figure{work: "Go to the next match"}
	for range b.Runs {
		q, err := b.ask(ctx, t, t.len(), groupedList)
		if err != nil {
			return err
		}
		page, err := b.show(ctx, open, "/library"+q.path, saleOf(q.firstInGroups()).fields()[5])
		if err != nil {
			return err
		}
		link := viewerLink.FindStringSubmatch(page)
		if link == nil {
			return errors.New("the viewer has no list of groups")
		}
		if _, err := b.server.finishRun(ctx, q.path); err != nil {
			return err
		}
		last := saleOf(q.last).fields()
		search := fmt.Sprintf("%s/view?run=%s&seek=next&find=%s", link[1], link[2], url.QueryEscape(last[5]))
		matches := " of " + count(q.countCustomers(last[5]))
		_, groupsErr := b.show(ctx, groups, link[0], last[3])
		_, findErr := b.show(ctx, find, search, "Match 1"+matches)
		_, nextErr := b.show(ctx, next, search+"&page=2", matches)
		if err := errors.Join(groupsErr, findErr, nextErr); err != nil {
			return err
		}
	}
	for _, f := range []*figure{open, groups, find, next} {
		b.print(f)
	}
	return nil
}

// show times a page of the portal, which must hold a text.
func (b *bench) show(ctx context.Context, f *figure, path, text string) (string, error) {
	var page strings.Builder
	err := b.measure(f, func() error { return b.server.do(ctx, path, nil, &page) })
	if err == nil && !strings.Contains(page.String(), text) {
		err = fmt.Errorf("wrong answer: %s lacks %q", path, text)
	}
	return page.String(), err
}

// countCustomers returns the number of sales whose customer's name holds a text.
func (s span) countCustomers(text string) (found int) {
	for id := s.first; id <= s.last; id++ {
		if strings.Contains(saleOf(id).fields()[5], text) {
			found++
		}
	}
	return found
}

// firstInGroups returns the sale that a list grouped by region and category starts with.
func (s span) firstInGroups() int {
	first, least := s.first, saleOf(s.first).fields()[2:4]
	for id := s.first; id <= s.last; id++ {
		if groups := saleOf(id).fields()[2:4]; slices.Compare(groups, least) < 0 {
			first, least = id, groups
		}
	}
	return first
}
