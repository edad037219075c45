package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"time"

	"github.com/gorilla/securecookie"
	"github.com/gorilla/sessions"

	"almanac/services/store"
)

// sessionStore keeps sessions in shared state, and only their ids in cookies. Keys and values must be strings.
type sessionStore struct {
	shared  store.Shared
	options sessions.Options
	// signer binds a session's values to its id, so that writing to the store neither makes nor alters a session.
	signer securecookie.Codec
}

func newSessionStore(shared store.Shared, options sessions.Options, secretKey []byte) sessionStore {
	signer := securecookie.New(secretKey, nil).MaxAge(options.MaxAge).SetSerializer(securecookie.JSONEncoder{})
	return sessionStore{shared: shared, options: options, signer: signer}
}

// Get implements sessions.Store. A session is read once in a request, so it skips gorilla's registry.
func (s sessionStore) Get(r *http.Request, name string) (*sessions.Session, error) {
	return s.New(r, name)
}

// New implements sessions.Store. An id that the server does not hold, or did not sign, is not adopted.
func (s sessionStore) New(r *http.Request, name string) (*sessions.Session, error) {
	session := s.empty(name)
	id := cookieValue(r, name)
	if id == "" {
		return session, nil
	}
	stored, found, err := s.shared.Get(r.Context(), sessionKey(id))
	if !found {
		return session, err
	}
	var values map[string]string
	if s.signer.Decode(sessionKey(id), string(stored), &values) == nil {
		for key, value := range values {
			session.Values[key] = value
		}
		session.ID, session.IsNew = id, false
	}
	return session, nil
}

func (s sessionStore) empty(name string) *sessions.Session {
	session := sessions.NewSession(s, name)
	session.Options, session.IsNew = new(s.options), true
	return session
}

// Save implements sessions.Store. A negative MaxAge deletes the session.
func (s sessionStore) Save(r *http.Request, w http.ResponseWriter, session *sessions.Session) error {
	if session.Options.MaxAge < 0 {
		http.SetCookie(w, sessions.NewCookie(session.Name(), "", session.Options))
		return s.shared.Delete(r.Context(), sessionKey(session.ID))
	}
	values := map[string]any{}
	for key, value := range session.Values {
		values[key.(string)] = value
	}
	if session.ID == "" {
		session.ID = rand.Text()
	}
	stored, err := s.signer.Encode(sessionKey(session.ID), values)
	if err != nil {
		return err
	}
	lifetime := time.Duration(session.Options.MaxAge) * time.Second
	if err := s.shared.Set(r.Context(), sessionKey(session.ID), []byte(stored), lifetime); err != nil {
		return err
	}
	http.SetCookie(w, sessions.NewCookie(session.Name(), session.ID, session.Options))
	return nil
}

// sessionKey hashes the id, so that reading the store signs nobody in.
func sessionKey(id string) string {
	sum := sha256.Sum256([]byte(id))
	return "session:" + hex.EncodeToString(sum[:])
}

func cookieValue(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}
