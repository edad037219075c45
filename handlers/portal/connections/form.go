package connections

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"almanac/handlers/web"
	"almanac/services/fault"
	"almanac/services/source"
	view "almanac/views/connections"
)

func valuesOf(saved source.Summary) url.Values {
	a := saved.Address
	if a.Product == source.MariaDB { // the form has one choice for both
		a.Product = source.MySQL
	}
	form := url.Values{
		"product": {string(a.Product)}, "host": {a.Host}, "port": {a.Port}, "user": {a.User}, "tls": {a.TLS},
		"description": {saved.Description}, "certificate": {saved.Certificate},
	}
	if a.Product == source.SQLite {
		form.Set("file", a.Database)
	} else {
		form.Set("database", a.Database)
	}
	for field, limit := range limitsOf(&saved.Document) {
		if *limit != 0 {
			form.Set(field, strconv.Itoa(*limit))
		}
	}
	for i, login := range saved.Credentials {
		form.Add("login_row", strconv.Itoa(i))
		form.Add("login_group", login.Group)
		form.Add("login_user", login.User)
	}
	return form
}

func limitsOf(d *source.Document) map[string]*int {
	return map[string]*int{"time_limit_seconds": &d.TimeLimitSeconds, "max_connections": &d.MaxConnections, "idle_seconds": &d.IdleSeconds}
}

var hostName = regexp.MustCompile(`^([\pL\pN._-]+|[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*)$`)

// documentOf reads the form. A password that is left blank keeps the stored one, where there can be one.
func documentOf(form url.Values, isSaved bool) (d source.Document, err error) {
	text := func(field string) string { return strings.TrimSpace(form.Get(field)) }
	d.Description = text("description")
	for field, limit := range limitsOf(&d) {
		if number, err := web.Number[int](form, field); err != nil {
			return d, err
		} else if number != nil {
			*limit = *number
		}
	}
	a := source.Address{Product: source.Product(form.Get("product")), Database: text("file")}
	if a.Product == source.SQLite {
		if !strings.HasPrefix(a.Database, "/") {
			return d, fault.InField("file", "give the file's whole path, such as /srv/data/shop.db")
		}
		d.URL = a.String()
		return d, nil
	}
	a.Host, a.Port, a.Database, a.User, a.TLS = text("host"), text("port"), text("database"), text("user"), form.Get("tls")
	d.URL, d.Certificate, d.Password = a.String(), strings.ReplaceAll(text("certificate"), "\r\n", "\n"), typed(form.Get("password"), isSaved)
	if form.Has("no_password") {
		d.Password = new("")
	}
	for i, login := range view.Logins(form) {
		password := typed(view.At(form, "login_password", i), !strings.HasPrefix(login.Row, view.NewRow))
		d.Credentials = append(d.Credentials, source.Login{Group: login.Group, User: strings.TrimSpace(login.User), Password: password})
	}
	switch _, err := strconv.ParseUint(a.Port, 10, 16); {
	case !hostName.MatchString(a.Host):
		return d, fault.InField("host", "give only the server's name or address, such as db.example.com")
	case a.Port != "" && err != nil:
		return d, fault.InField("port", "give a number up to 65535")
	case a.User == "" && len(d.Credentials) == 0:
		return d, fault.InField("user", "name the database user to sign in as")
	case a.Product == source.Trino && a.Database == "":
		return d, fault.InField("database", "name a catalog, or catalog/schema")
	}
	return d, nil
}

func typed(password string, blankKeeps bool) *string {
	if password == "" && blankKeeps {
		return nil
	}
	return &password
}
