package web

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/gorilla/sessions"

	"almanac/services/actor"
	"almanac/services/fault"
)

// ViewAsHeader names the user as whom an administrator makes one request.
const ViewAsHeader = "Almanac-View-As"

// StartViewing makes the login session show what a user sees, and remembers the address to come back to.
func (a *Auth) StartViewing(w http.ResponseWriter, r *http.Request, userName, back string) error {
	viewed, err := a.people.ViewAsNamed(r.Context(), Actor(r), userName)
	if err != nil {
		return err
	}
	session, err := a.sessions.Get(r, a.sessionCookie)
	if err != nil {
		return err
	} else if session.Values["user"] != viewed.ViewedBy.ID {
		return fault.New(fault.Invalid, "with an API token, send the header %s", ViewAsHeader)
	}
	session.Values["view_as"], session.Values["back"] = viewed.ID, back
	return resave(w, r, session)
}

// StopViewing gives the login session back to its own user, and returns where they were.
func (a *Auth) StopViewing(w http.ResponseWriter, r *http.Request) (back string, err error) {
	session, err := a.sessions.Get(r, a.sessionCookie)
	if err != nil || session.IsNew {
		return "/", err
	}
	back, _ = session.Values["back"].(string)
	delete(session.Values, "view_as")
	delete(session.Values, "back")
	return LocalAddress(back), resave(w, r, session)
}

// resave keeps the moment at which the session ends.
func resave(w http.ResponseWriter, r *http.Request, session *sessions.Session) error {
	text, _ := session.Values["ends"].(string)
	ends, _ := strconv.ParseInt(text, 10, 64)
	session.Options.MaxAge = int(max(ends-time.Now().Unix(), 1))
	return session.Save(r, w)
}

// viewedIn returns the user as whom a session's own user is viewing, or else that user. Viewing ends for good once
// it is no longer allowed.
func (a *Auth) viewedIn(w http.ResponseWriter, r *http.Request, session *sessions.Session, own actor.Actor) (actor.Actor, error) {
	id, _ := session.Values["view_as"].(string)
	if id == "" || own.ID == "" {
		return own, nil
	}
	viewed, refusal := a.people.ViewAs(r.Context(), own, id)
	if refusal == nil || fault.Is(refusal, fault.Internal) {
		return viewed, refusal
	}
	_, err := a.StopViewing(w, r)
	if r.Method != http.MethodGet || IsHTMX(r) { // it comes from a page that still says otherwise
		err = cmp.Or(err, fault.New(fault.Forbidden, "you are no longer viewing as another user; load the page again"))
	}
	return own, err
}
