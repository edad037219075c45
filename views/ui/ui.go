// Package ui is the component kit that every page of the portal is built from.
// What needs no more than a class (buttons, cards, tables, badges) is in static/css.
package ui

import (
	"context"
	"regexp"
	"strings"

	"github.com/a-h/templ"
	"github.com/dustin/go-humanize"

	"almanac/services/actor"
	"almanac/services/fault"
)

// Visit is what the shell needs to know about the request that it is drawn for.
type Visit struct {
	Actor actor.Actor
	// TakeFlash returns the message left by the request before, once. Only whole pages call it.
	TakeFlash func() string
}

type visitKey struct{}

// WithVisit returns a context in which pages are drawn for that visit.
func WithVisit(ctx context.Context, visit Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, visit)
}

// Actor returns the user for whom the page is being drawn.
func Actor(ctx context.Context) actor.Actor {
	visit, _ := ctx.Value(visitKey{}).(Visit)
	return visit.Actor
}

func takeFlash(ctx context.Context) string {
	if visit, ok := ctx.Value(visitKey{}).(Visit); ok {
		return visit.TakeFlash()
	}
	return ""
}

// Link is an address with a label: a breadcrumb or a tab.
type Link struct{ Label, URL string }

// OpensDialog returns the attributes of a button that fetches a Dialog from url and opens it.
func OpensDialog(url string) templ.Attributes {
	return templ.Attributes{"hx-get": url, "hx-target": "#dialog", "hx-swap": "innerHTML"}
}

var plainFirstWord = regexp.MustCompile(`^[a-z]+,? `)

// Message returns what the user may read of err, with a capital unless it starts with a name such as "sales.csv:".
func Message(err error) string {
	message := fault.Message(err)
	if plainFirstWord.MatchString(message) {
		return strings.ToUpper(message[:1]) + message[1:]
	}
	return message
}

// Counted returns a number with its noun, such as "1 row" or "1,200 rows".
func Counted(count int64, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return humanize.Comma(count) + " " + noun
}
