// Package actor says on whose behalf a service acts.
package actor

import (
	"slices"
	"strings"

	"almanac/services/fault"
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
	// ViewedBy is the administrator who is seeing what this user sees, if it is not the user who acts.
	ViewedBy *Actor
}

// Real returns the person who acts: the one to name in a log.
func (a Actor) Real() Actor {
	if a.ViewedBy != nil {
		return *a.ViewedBy
	}
	return a
}

// Holder says whose runs and unsaved work these are. What is begun while viewing as a user is neither that user's
// nor the administrator's own.
func (a Actor) Holder() string {
	if a.ViewedBy != nil {
		return a.ViewedBy.ID + " as " + a.ID
	}
	return a.ID
}

// MayChange refuses an administrator who is viewing as the user. Whatever stores something for a user asks it first.
func (a Actor) MayChange() error {
	if a.ViewedBy != nil {
		return fault.New(fault.Forbidden, "nothing can be changed while you view as %s", a.Name)
	}
	return nil
}

// System is Almanac itself: the demo, and commands run by whoever holds the data folder.
var System = Actor{ID: "system", Name: "Almanac", Groups: []string{Everyone, Administrators}}

// IsAdmin reports whether the actor may do anything.
func (a Actor) IsAdmin() bool { return slices.Contains(a.Groups, Administrators) }

// NameKey is the form in which names of users, groups and objects are compared: they ignore case.
func NameKey(name string) string { return strings.ToLower(name) }
