// Package fault gives errors a kind, and a message that is safe to show to the user.
package fault

import (
	"errors"
	"fmt"
)

// Kind says whose fault an error is and what can be done about it.
type Kind int

// The kinds of error. An error that this package did not make is Internal.
const (
	Internal        Kind = iota // our fault; its text is logged and never shown
	Invalid                     // the input is wrong
	Unauthenticated             // nobody is signed in
	Forbidden                   // visible, but not the actor's to change
	NotFound                    // absent, or hidden from the actor
	Conflict                    // a name is taken, or somebody else got there first
	Gone                        // it existed, and has expired
	TooLarge                    // past a stated limit
	TooMany                     // slow down
	Unavailable                 // worth trying again shortly
)

// Error is an error whose message may be shown.
type Error struct {
	Kind Kind
	// Field names the input that caused it, so that a form can put the message beside it.
	Field string
	cause error
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

// New returns an error of the given kind. The message is formatted as by fmt.Errorf.
func New(kind Kind, format string, args ...any) error {
	return &Error{Kind: kind, cause: fmt.Errorf(format, args...)}
}

// InField returns an Invalid error that belongs beside the named input.
func InField(field, format string, args ...any) error {
	return &Error{Kind: Invalid, Field: field, cause: fmt.Errorf(format, args...)}
}

// Prefix says where err happened, and keeps its kind and field. A nil error stays nil.
func Prefix(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return &Error{Kind: KindOf(err), Field: FieldOf(err), cause: fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)}
}

// KindOf returns the kind of the outermost Error in err's chain, or Internal.
func KindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return Internal
}

// Is reports whether err is an error of that kind.
func Is(err error, kind Kind) bool { return err != nil && KindOf(err) == kind }

// FieldOf returns the input that err belongs beside, or "".
func FieldOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Field
	}
	return ""
}

// Message returns what the user may read of err.
func Message(err error) string {
	if e, ok := errors.AsType[*Error](err); ok && e.Kind != Internal {
		return e.Error()
	}
	return "something went wrong on the server; its log has the details"
}
