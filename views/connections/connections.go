// Package connections draws connections to databases: their form, their tables, taking those in, and their pools.
package connections

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"almanac/services/content"
	"almanac/services/fault"
	"almanac/services/source"
	"almanac/views/ui"
)

func page(title string) ui.Page {
	return ui.Page{Title: title, Section: ui.Data, CSS: []string{"grid", "connections"}, JS: []string{"connections"}}
}

var dataCrumb = ui.Link{Label: "Data", URL: "/data"}

func actionURL(connection content.Object, action string) string {
	return "/connections/" + connection.ID + "/" + action
}

// IntakeURL is the address of the page that follows tables as they are taken in.
func IntakeURL(runID string) string { return "/intakes/" + runID }

// Form is a connection being written.
type Form struct {
	Values url.Values
	// Saved is nil for a new connection, which goes into one of the Folders.
	Saved   *content.Object
	Folders []content.Object
	Groups  []string
	// Reached is set after a test that passed.
	Reached source.Server
	Err     error
}

func (f Form) address() string {
	if f.Saved == nil {
		return "/connections/new"
	}
	return actionURL(*f.Saved, "edit")
}

func (f Form) input(name, label, hint string) ui.Input {
	return ui.Input{Name: name, Label: label, Hint: hint, Value: f.Values.Get(name), Err: f.Err, Attrs: templ.Attributes{"autocomplete": "off"}}
}

func (f Form) number(name, label string, usual int) ui.Input {
	in := f.input(name, label, "")
	in.Attrs["inputmode"], in.Attrs["placeholder"] = "numeric", fmt.Sprint(usual)
	return in
}

// password never has a value: the browser keeps the input, and so what was typed, when the form comes back.
func password(in ui.Input, mayBeStored bool) ui.Input {
	in.Type, in.Value, in.Attrs = "password", "", templ.Attributes{"autocomplete": "new-password", "hx-preserve": true}
	if mayBeStored {
		in.Attrs["placeholder"] = "Unchanged"
	}
	return in
}

// has reports whether any of the fields has a value or an error, so that the section which holds them opens.
func (f Form) has(fields ...string) bool {
	return slices.ContainsFunc(fields, func(field string) bool { return f.Values.Get(field) != "" || fault.FieldOf(f.Err) == field })
}

// NewRow starts the Row of credentials that have not been saved.
const NewRow = "new-"

// Login is the form's row for one group's credentials.
type Login struct {
	Row, Group, User string
	index            int
}

// Logins returns a form's rows of credentials.
func Logins(form url.Values) (logins []Login) {
	for i, row := range form["login_row"] {
		logins = append(logins, Login{row, At(form, "login_group", i), At(form, "login_user", i), i})
	}
	return logins
}

// At returns a repeated field's value in one row.
func At(form url.Values, field string, row int) string {
	if row >= len(form[field]) {
		return ""
	}
	return form[field][row]
}

func (f Form) loginInput(login Login, key, label, value string) ui.Input {
	in := f.input("login_"+key, label, "")
	in.ID, in.Value, in.Err = "login-"+login.Row+"-"+key, value, nil
	if fault.FieldOf(f.Err) == fmt.Sprintf("credentials.%d.%s", login.index, key) {
		in.Err = fault.InField(in.Name, "%w", f.Err)
	}
	return in
}

func optionsOf(names []string) (options []ui.Option) {
	for _, name := range names {
		options = append(options, ui.Option{Value: name, Label: name})
	}
	return options
}

var (
	productOptions = []ui.Option{
		{Value: string(source.Postgres), Label: "PostgreSQL"},
		{Value: string(source.MySQL), Label: "MySQL or MariaDB"},
		{Value: string(source.Trino), Label: "Trino"},
		{Value: string(source.SQLServer), Label: "SQL Server (extracts only)"},
		{Value: string(source.SQLite), Label: "SQLite file (extracts only)"},
	}
	tlsOptions = []ui.Option{
		{Value: "", Label: "On, unless the host is this machine"},
		{Value: source.TLSVerified, Label: "On"},
		{Value: source.TLSUnverified, Label: "On, with any certificate"},
		{Value: source.TLSOff, Label: "Off"},
	}
)

// whereIs says where a connection leads, without its user.
func whereIs(a source.Address) string {
	return path.Join(strings.TrimSuffix(a.Host+":"+a.Port, ":"), a.Database)
}
