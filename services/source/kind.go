package source

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"

	"almanac/services/actor"
	"almanac/services/content"
	"almanac/services/fault"
)

// Kind is the name of connections in the library.
const Kind = "connection"

var errAdministrators = fault.New(fault.Forbidden, "only administrators can create a connection, or change more than its title and description")

// MapReferences returns the document: a connection refers to nothing.
func (*Service) MapReferences(document json.RawMessage, _ func(string) (string, error)) (json.RawMessage, error) {
	return document, nil
}

// Prepare signs in with each of the connection's credentials, and encrypts them. A database that is down does not
// hold up a change that leaves them alone.
func (s *Service) Prepare(ctx context.Context, draft content.Draft) (content.Prepared, error) {
	var written Document
	if err := content.Decode(draft.Document, &written); err != nil {
		return content.Prepared{}, err
	}
	if !draft.Actor.IsAdmin() {
		return reword(written, draft)
	}
	before, after, err := s.compare(written, draft.Previous)
	if err != nil {
		return content.Prepared{}, err
	}
	same := before.URL == after.URL && before.Certificate == after.Certificate && maps.Equal(before.passwords, after.passwords)
	server, err := s.signIn(ctx, after)
	if same && (err != nil || server.Product == before.product) {
		return content.Prepared{Document: content.Encode(after.Document), State: draft.Previous.State}, nil
	}
	saved := state{Product: server.Product, Passwords: s.vault.seal(after.passwords, after.destination())}
	return content.Prepared{Document: content.Encode(after.Document), State: content.Encode(saved), Revised: true}, err
}

// reword prepares the only change that is open to those who are not administrators.
func reword(written Document, draft content.Draft) (content.Prepared, error) {
	if draft.Previous == nil || draft.IsCopy {
		return content.Prepared{}, errAdministrators
	}
	var allowed Document
	if err := json.Unmarshal(draft.Previous.Document, &allowed); err != nil {
		return content.Prepared{}, err
	}
	allowed.Title, allowed.Description = written.Title, written.Description
	if !bytes.Equal(content.Encode(allowed), content.Encode(written)) {
		return content.Prepared{}, errAdministrators
	}
	return content.Prepared{Document: content.Encode(allowed), State: draft.Previous.State}, nil
}

func (s *Service) compare(written Document, previous *content.Object) (before, after settings, err error) {
	if previous != nil {
		if before, err = s.recall(*previous); err != nil {
			return before, after, err
		}
	}
	after, err = revise(written, before)
	return before, after, err
}

// Server is what a database says of itself.
type Server struct {
	Product Product
	Version string
}

// Test signs in with each of a document's credentials, and saves nothing. previous is nil for a new connection.
func (s *Service) Test(ctx context.Context, who actor.Actor, written Document, previous *content.Object) (Server, error) {
	if !who.IsAdmin() {
		return Server{}, errAdministrators
	}
	_, after, err := s.compare(written, previous)
	if err != nil {
		return Server{}, err
	}
	return s.signIn(ctx, after)
}

func (s *Service) signIn(ctx context.Context, c settings) (server Server, err error) {
	for i, login := range c.logins {
		server, err = identify(ctx, s.target(c, login))
		switch {
		case err == nil:
		case ctx.Err() != nil:
			return server, ctx.Err()
		case i < 0:
			return server, fault.InField("url", "cannot connect: %v", err)
		default:
			return server, fault.InField(loginField(i, "user"), "cannot connect for %s: %v", login.Group, err)
		}
	}
	return server, nil
}

// identify asks a server what it is, outside any pool.
func identify(ctx context.Context, to target) (Server, error) {
	ctx, cancel := context.WithTimeout(ctx, connectLimit)
	defer cancel()
	p := products[to.Product]
	s, err := p.connect(ctx, to)
	if err != nil {
		return Server{}, p.explain(err)
	}
	defer s.close()
	rows, err := texts(ctx, s, p.version)
	if err != nil {
		return Server{}, p.explain(err)
	}
	server := Server{Product: to.Product, Version: rows[0][0]}
	if p.scheme == string(MySQL) {
		server.Product = mysqlOrMariaDB(server.Version)
	}
	return server, nil
}

// Summary is what may be shown of a saved connection.
type Summary struct {
	Document
	Address Address
	Product Product
}

// Summarise reads a saved connection, without its passwords.
func (s *Service) Summarise(connection content.Object) (Summary, error) {
	saved, err := s.recall(connection)
	return Summary{saved.Document, saved.address, saved.product}, err
}
