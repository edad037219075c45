package web

import (
	"net/http"
	"net/url"
)

const (
	flashCookie = "almanac_flash"
	// A character takes up to 12 bytes once escaped, and a cookie holds 4,096.
	maxFlashLength = 300
)

// Flash leaves good news for the next whole page that this browser loads. Call it before Redirect or Back.
func Flash(w http.ResponseWriter, message string) {
	if characters := []rune(message); len(characters) > maxFlashLength {
		message = string(characters[:maxFlashLength]) + "…"
	}
	setFlash(w, url.QueryEscape(message), 60)
}

func takeFlash(w http.ResponseWriter, r *http.Request) string {
	cookie, err := r.Cookie(flashCookie)
	if err != nil {
		return ""
	}
	setFlash(w, "", -1)
	message, _ := url.QueryUnescape(cookie.Value)
	return message
}

func setFlash(w http.ResponseWriter, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: flashCookie, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
}
