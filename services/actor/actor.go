// Package actor says on whose behalf a service acts.
package actor

import (
	"slices"
	"strings"
)

// The groups that every installation has.
const (
	Everyone       = "Everyone"       // holds every signed-in user
	Administrators = "Administrators" // may do anything
)

// Actor is a user as they stand at this moment. The zero Actor is nobody, and may do nothing.
type Actor struct {
	ID         string
	Name       string
	Groups     []string // names, Everyone included
	Attributes map[string][]string
}

// System is Almanac itself: the demo, and commands run by whoever holds the data folder.
var System = Actor{ID: "system", Name: "Almanac", Groups: []string{Everyone, Administrators}}

// IsAdmin reports whether the actor may do anything.
func (a Actor) IsAdmin() bool { return slices.Contains(a.Groups, Administrators) }

// NameKey is the form in which names of users, groups and objects are compared: they ignore case.
func NameKey(name string) string { return strings.ToLower(name) }
