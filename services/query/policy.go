package query

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"almanac/services/actor"
	"almanac/services/formula"
	"almanac/services/table"
)

// Every table of every statement is read through permittedRows, and every statement ends in tree.rows, which adds
// homePolicy. Nothing else names a table's files.

// permission is what the policies allow one user.
type permission struct {
	// all is true without policies, and for administrators.
	all bool
	// allows holds the condition of each policy that counts for the user.
	allows []*formula.Expr
}

func (s Source) permission() (permission, error) {
	p := permission{all: len(s.Policies) == 0 || s.User.IsAdmin()}
	for i, policy := range s.Policies {
		if p.all || !slices.ContainsFunc(policy.Groups, func(group string) bool { return isMember(s.User, group) }) {
			continue
		}
		allow, hasAttributes, err := s.checkPolicy(policy)
		if err != nil { // its text may name what the user is not meant to know of
			return p, fmt.Errorf("policy %d of the model no longer fits its data; ask whoever edits the model", i+1)
		}
		if hasAttributes {
			p.allows = append(p.allows, allow)
		}
	}
	return p, nil
}

func isMember(user actor.Actor, group string) bool {
	return slices.ContainsFunc(user.Groups, func(own string) bool { return actor.NameKey(own) == actor.NameKey(group) })
}

func (s Source) checkPolicy(policy Policy) (allow *formula.Expr, hasAttributes bool, err error) {
	scope := s.Scope
	scope.Prompts = nil // a reader sets those
	allow, hasAttributes, err = scope.CheckPolicy(policy.Allow.Formula)
	if err == nil && (allow.Type != table.Boolean || allow.Level > formula.PerRow || allow.Uses("top")) {
		err = errors.New("a policy must be a condition on rows, such as region.name in user.regions")
	}
	return allow, hasAttributes, err
}

// PermissionStamp is equal for two users, or for one at two times, only if the policies allow them the same rows.
func (s Source) PermissionStamp() (string, error) {
	c := newCompiler(s, true)
	if c.err != nil || c.all {
		return "", c.err
	}
	var stamp strings.Builder
	for _, described := range s.Tables {
		fmt.Fprintln(&stamp, c.newTree(described.Name).rows(statement{}, nil))
	}
	return stamp.String(), c.err
}

// isCut reports whether the user may lack some of a table's rows.
func (c *compiler) isCut(table string) bool {
	return !c.all && !slices.ContainsFunc(c.allows, func(allow *formula.Expr) bool {
		return allow.Value.String() == "true" || c.Storage[table].Open && !c.reaches(table, tablesOf(allow)...)
	})
}

// allowed writes the condition that the user may see the home's row, for a table that is cut.
func (t *tree) allowed() string {
	judged := slices.DeleteFunc(slices.Clone(t.allows), func(allow *formula.Expr) bool { return !t.reaches(t.home().table, tablesOf(allow)...) })
	return writer{compiler: t.compiler, tree: t, at: t.home()}.series("or", judged)
}

// judging returns the joins along which a table's rows are judged, and the verdict on a row.
func (c *compiler) judging(table string) (*tree, string) {
	t := c.newTree(table)
	t.uncut = true
	return t, t.allowed()
}

// permittedRows returns the rows of a node's table that the user may see, or all of them where the rest of the
// statement keeps the others out.
func (t *tree) permittedRows(n *node) string {
	if !t.cutsApart(n) {
		return t.stored(n.table)
	}
	judge, verdict := t.judging(n.table)
	columns := []string{judge.home().alias + ".*", t.form("is true", "("+verdict+")") + " AS " + t.spareColumn(n.table, "permitted")}
	return statement{columns: columns, from: judge.from(), where: verdict}.nested()
}

func (t *tree) cutsApart(n *node) bool {
	if n.parent == nil {
		return !t.uncut && t.isCut(n.table) && !t.judgesInPlace()
	}
	return !t.uncut && t.isCut(n.table) && !t.followsParent(n)
}

// followsParent reports whether a node's row is permitted whenever the row that leads to it is: every policy judges
// that one by way of this one.
func (t *tree) followsParent(n *node) bool {
	return n.lag == nil && !n.step.backward && t.isCut(n.parent.table) && !slices.ContainsFunc(t.allows, func(allow *formula.Expr) bool {
		return slices.ContainsFunc(tablesOf(allow), func(named string) bool {
			whole, err := t.path(n.parent.table, named)
			rest, restErr := t.path(n.table, named)
			return err != nil || restErr != nil || whole.multiplies() || !slices.Equal(whole, append(path{n.step}, rest...))
		})
	})
}

// judgesInPlace reports whether the home can be judged along the statement's own joins, as a person would write it.
// It can if the tables on the way come whole.
func (t *tree) judgesInPlace() bool {
	onTheWay := t.newTree(t.home().table)
	for _, allow := range t.allows {
		for _, named := range tablesOf(allow) {
			if !t.reaches(t.home().table, named) {
				return false
			}
			onTheWay.reach(onTheWay.home(), named)
		}
		for part := range allow.Parts() {
			if part.Op == formula.FieldOp && len(part.Args) > 0 { // a calculated field may go further
				return false
			}
		}
	}
	return !slices.ContainsFunc(onTheWay.nodes[1:], onTheWay.cutsApart)
}

func (t *tree) homePolicy() string {
	if !t.isCut(t.home().table) || t.cutsApart(t.home()) {
		return ""
	}
	return t.allowed()
}

// onlyOnPermitted keeps the engine from trying a filter on hidden rows first, where an overflow would give them away.
// It takes the filter, or a value that a later one tests.
func (t *tree) onlyOnPermitted(sql string) string {
	var guards []string
	if policy := t.homePolicy(); policy != "" {
		guards = append(guards, policy)
	}
	for _, n := range t.nodes {
		if t.cutsApart(n) {
			guards = append(guards, "coalesce("+n.alias+"."+t.spareColumn(n.table, "permitted")+", TRUE)")
		}
	}
	if len(guards) == 0 {
		return sql
	}
	return fmt.Sprintf("CASE WHEN %s THEN %s END", strings.Join(guards, " AND "), sql)
}
