package identity

import (
	"net/mail"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"almanac/services/actor"
	"almanac/services/fault"
)

// The limits on what is typed, in characters.
const (
	MinPassword = 8
	maxPassword = 256
	maxName     = 100
	maxValue    = 250
)

const maxAttributeValues = 1000

// cleanText trims one line of text. It allows no control characters, which lets SQL join such text with them.
func cleanText(field, what, text string, limit int) (string, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return "", fault.InField(field, "%s cannot be empty", what)
	case utf8.RuneCountInString(text) > limit:
		return "", fault.InField(field, "%s may have at most %d characters", what, limit)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return "", fault.InField(field, "%s cannot hold tabs, line breaks or other control characters", what)
	}
	return text, nil
}

// cleanUserName also sees to it that the name can be that of the user's personal folder.
func cleanUserName(name string) (string, error) {
	name, err := cleanText("name", "a user name", name, maxName)
	if err != nil {
		return "", err
	}
	if strings.ContainsAny(name, `/\`) || strings.Trim(name, ".") == "" {
		return "", fault.InField("name", "a user name cannot hold a slash or be only dots")
	}
	return name, nil
}

func cleanEmail(email string) (string, error) {
	if email = strings.TrimSpace(email); email == "" {
		return "", nil
	}
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email || len(email) > maxValue {
		return "", fault.InField("email", "the email address must look like name@example.com")
	}
	return email, nil
}

func checkNewPassword(password, userName string) error {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return fault.InField("password", "a password needs from %d to %d characters", MinPassword, maxPassword)
	}
	if strings.EqualFold(password, userName) {
		return fault.InField("password", "the password cannot be the user name")
	}
	return nil
}

var attributeName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

// checkAttributeName allows what a formula can write after "user.".
func checkAttributeName(name string) error {
	if !attributeName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return fault.InField("attribute",
			"%.70q cannot name an attribute; use up to 64 letters, digits and underscores, and no digit first", name)
	}
	if actor.NameKey(name) == "name" {
		return fault.InField("attribute", `an attribute cannot be called "name": formulas read user.name as the user's own`)
	}
	return nil
}
