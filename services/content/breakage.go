package content

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"almanac/services/fault"
)

// Breakage is the error of a change that would stop other objects from working.
type Breakage struct {
	Dependants []Broken
	// Hidden counts the others, which the actor may not see.
	Hidden int

	file *treeFile // the first that causes it
}

// BreakageOf returns the Breakage behind an error, or nil.
func BreakageOf(err error) *Breakage {
	breakage, _ := errors.AsType[*Breakage](err)
	return breakage
}

// Broken is an object that a change would break, and why.
type Broken struct {
	Object Object
	Cause  error
}

func (b *Breakage) Error() string {
	const maxNamed = 10
	var causes []string
	for _, broken := range b.Dependants[:min(len(b.Dependants), maxNamed)] {
		causes = append(causes, broken.Object.Path+": "+fault.Message(broken.Cause))
	}
	if more := len(b.Dependants) - maxNamed; more > 0 {
		causes = append(causes, fmt.Sprintf("%d more", more))
	}
	if b.Hidden > 0 {
		causes = append(causes, fmt.Sprintf("%d that you may not see", b.Hidden))
	}
	return "this change would break what uses it: " + strings.Join(causes, "; ")
}

func (b *Breakage) count() int { return len(b.Dependants) + b.Hidden }

func (b *Breakage) add(it *item, cause error) {
	b.file = cmp.Or(b.file, it.file)
	if it.object.Right < View {
		b.Hidden++
		return
	}
	b.Dependants = append(b.Dependants, Broken{it.object, cause})
}
