package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/sessions"

	"almanac/services/actor"
	"almanac/services/fault"
	"almanac/services/identity"
	"almanac/services/store"
)

const loginLifetime = 14 * 24 * time.Hour

// Auth finds out who is behind each request, and starts and ends login sessions.
type Auth struct {
	people        *identity.Service
	sessions      sessionStore
	proxies       []netip.Prefix
	sessionCookie string
	browserCookie string
}

// NewAuth returns an Auth whose cookies suit the public URL. It believes X-Forwarded-For only from the proxies.
func NewAuth(people *identity.Service, shared store.Shared, publicURL *url.URL, proxies []netip.Prefix, secretKey []byte) *Auth {
	// Lax, so that a link to a report from elsewhere opens signed in.
	options := sessions.Options{Path: "/", MaxAge: int(loginLifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode}
	prefix := ""
	if publicURL.Scheme == "https" {
		options.Secure, prefix = true, "__Host-" // the prefix keeps sibling domains from setting them
	}
	return &Auth{
		people: people, sessions: newSessionStore(shared, options, secretKey), proxies: proxies,
		sessionCookie: prefix + "almanac_session", browserCookie: prefix + "almanac_browser",
	}
}

// Identify is middleware that sets the Actor from a bearer token or a login session. A bad token is refused here.
func (a *Auth) Identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		who, err := a.identify(w, r)
		if names := r.Header.Values(ViewAsHeader); err == nil && who.ID != "" && len(names) > 0 {
			who, err = a.people.ViewAsNamed(r.Context(), who, names[0])
		}
		if err != nil {
			Fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r.WithContext(WithActor(r.Context(), who)))
	})
}

func (a *Auth) identify(w http.ResponseWriter, r *http.Request) (actor.Actor, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return a.people.ByToken(r.Context(), strings.TrimSpace(token))
	}
	session, err := a.sessions.Get(r, a.sessionCookie)
	if err != nil || session.IsNew {
		return actor.Actor{}, err
	}
	userID, _ := session.Values["user"].(string)
	epochText, _ := session.Values["epoch"].(string)
	epoch, err := strconv.ParseInt(epochText, 10, 64)
	if err != nil {
		return actor.Actor{}, err
	}
	own, err := a.people.ByLogin(r.Context(), identity.Login{UserID: userID, Epoch: epoch})
	if err != nil {
		return own, err
	}
	return a.viewedIn(w, r, session, own)
}

// RequireUser is middleware that sends a signed-out browser to the sign-in page, and answers anything else with 401.
func RequireUser(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case Actor(r).ID != "":
			next.ServeHTTP(w, r)
		case IsHTMX(r) || !wantsPage(r):
			Fail(w, r, fault.New(fault.Unauthenticated, "sign in, or send an API token as Authorization: Bearer TOKEN"))
		case r.Method == http.MethodGet && r.URL.RequestURI() != "/":
			http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		default:
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	})
}

// SignIn checks a name and a password, and starts a login session.
func (a *Auth) SignIn(w http.ResponseWriter, r *http.Request, name, password string) error {
	login, err := a.people.SignIn(r.Context(), identity.Attempt{
		Name: name, Password: password, Address: a.clientAddress(r), Browser: cookieValue(r, a.browserCookie),
	})
	if err != nil {
		return err
	}
	return a.Start(w, r, login)
}

// Start begins a login session under a new id, in place of any that the browser had.
func (a *Auth) Start(w http.ResponseWriter, r *http.Request, login identity.Login) error {
	if err := a.sessions.shared.Delete(r.Context(), sessionKey(cookieValue(r, a.sessionCookie))); err != nil {
		return err
	}
	browser, options := cmp.Or(cookieValue(r, a.browserCookie), rand.Text()), a.sessions.options
	if err := a.people.RememberBrowser(r.Context(), login, browser); err != nil {
		return err
	}
	options.MaxAge = int(identity.BrowserMemory.Seconds())
	http.SetCookie(w, sessions.NewCookie(a.browserCookie, browser, &options))

	session := a.sessions.empty(a.sessionCookie)
	session.Values["user"], session.Values["epoch"] = login.UserID, strconv.FormatInt(login.Epoch, 10)
	session.Values["ends"] = strconv.FormatInt(time.Now().Add(loginLifetime).Unix(), 10)
	return session.Save(r, w)
}

// SignOut ends the request's login session, on the server too.
func (a *Auth) SignOut(w http.ResponseWriter, r *http.Request) error {
	session, err := a.sessions.Get(r, a.sessionCookie)
	if err != nil {
		return err
	}
	session.Options.MaxAge = -1
	return session.Save(r, w)
}

// clientAddress steps back through X-Forwarded-For for as long as the address in hand is one of our proxies.
func (a *Auth) clientAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address := peer.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(a.proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) }) {
			break
		}
		address = earlier.Unmap()
	}
	return address
}

// RequireAdmin is middleware for the pages of administrators. It covers the empty forms too, which ask a service nothing.
func RequireAdmin(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := identity.RequireAdmin(Actor(r)); err != nil {
			Fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
