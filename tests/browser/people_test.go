package browser_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"almanac/tests/app"
	"almanac/tests/browser"
)

func choosePassword(p *browser.Page, label, password string) {
	p.Fill(label, password)
	p.Fill("Repeat the password", password)
	p.Press(kb.Enter)
}

func signOut(p *browser.Page) {
	p.Click("Account")
	p.Click("Sign out")
	p.WaitText("You are signed out")
}

func tokenStatus(t *testing.T, node *app.Node, token string) int {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, node.URL+"/account", nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestFirstRunAndMyAccount(t *testing.T) {
	node := app.Start(t)
	node.Token(app.Admin) // makes a passwordless admin, which must not end the first run
	p := browser.Open(t, node)
	p.Go("/")
	p.WaitText("Almanac has no administrator yet")

	p.Go(node.FirstRunLink())
	p.Fill("Password", app.Password)
	p.Fill("Repeat the password", "something else")
	p.Click("Create and sign in")
	p.WaitText("The two passwords differ")
	p.Look("people-first-run")
	choosePassword(p, "Password", app.Password)
	signOut(p)
	p.Go(node.FirstRunLink())
	p.WaitText("This link has been used")

	p.Go("/account")
	p.SignIn(app.Admin, "a wrong guess")
	p.WaitText("The user name or the password is wrong")
	p.Look("people-sign-in")
	p.SignIn(app.Admin, app.Password)
	p.WaitText("My account", "Command line")

	p.Click("New token")
	p.Fill("Name", "Nightly export")
	p.Click("Create token")
	token := p.Value("Token")
	p.Look("people-token")
	p.Click("Done")
	p.WaitText("Nightly export")
	if status := tokenStatus(t, node, token); status != http.StatusOK {
		t.Errorf("the new token got %d", status)
	}
	p.Look("people-account")
	p.Click("Revoke Nightly export")
	p.Click("Revoke")
	p.WaitText("Token revoked")
	if status := tokenStatus(t, node, token); status != http.StatusUnauthorized {
		t.Errorf("the revoked token got %d", status)
	}

	elsewhere := browser.Open(t, node)
	elsewhere.Go("/account")
	elsewhere.SignIn(app.Admin, app.Password)
	elsewhere.WaitText("My account")
	p.Click("Change password")
	p.Fill("Current password", app.Password)
	choosePassword(p, "New password", "a newer password")
	p.WaitText("Password changed")
	elsewhere.Click("New token")
	elsewhere.WaitText("You are signed out. Sign in in a new tab")

	node.Restart()
	p.Go("/account")
	p.WaitText("My account")

	// The password is lost, and whoever holds the data folder gets back in.
	link, err := node.CLI(app.Admin, "password", "--public-url", node.URL)
	if err != nil {
		t.Fatal(err)
	}
	elsewhere.Go(strings.TrimSpace(link))
	choosePassword(elsewhere, "Password", "the newest password")
	elsewhere.Click("Admin")
	elsewhere.WaitText("New user")
}

func TestAdministeringPeople(t *testing.T) {
	node := app.Start(t)
	for i := range 60 {
		name := fmt.Sprintf("store-%02d", i+1)
		node.API(app.Admin, "/users", map[string]any{"name": name, "email": name + "@example.com", "groups": []string{"Stores"}}, nil)
	}
	p := browser.SignedIn(t, node, app.Admin)
	p.Click("Admin")
	p.Click("Groups")
	p.Click("New group")
	p.Fill("Name", "Finance")
	p.Press(kb.Enter)
	p.WaitText("Group created", "No members yet")
	p.Click("Add member")
	p.Fill("User name", "nobody")
	p.Press(kb.Enter)
	p.WaitText(`There is no user named "nobody"`)
	p.Fill("User name", "store-07")
	p.Press(kb.Enter)
	p.WaitText("Member added", "store-07@example.com")
	p.Look("people-group")

	p.Click("Admin")
	p.Click("New user")
	p.Fill("User name", "analyst")
	p.Fill("Email (optional)", "analyst")
	p.Fill("Password (optional)", app.Password)
	p.Click("Finance")
	p.Click("Create user")
	p.WaitText("The email address must look like")
	if p.Value("Password (optional)") != app.Password {
		t.Error("the refused form lost the password, and would now create a user without one")
	}
	p.Fill("Password (optional)", "")
	p.Look("people-new-user")
	p.Fill("Email (optional)", "analyst@example.com")
	p.Click("Create user")
	p.WaitText("User created", "cannot sign in yet", "Finance")
	userPage := p.Address()
	p.Click("Add attribute")
	p.Fill("Name", "region")
	p.Fill("Values", "Europe\n\nAsia\n")
	p.Click("Save")
	p.WaitText("Asia, Europe")
	p.Click("Edit region")
	p.Fill("Values", p.Value("Values")+"\nOceania")
	p.Click("Save")
	p.WaitText("Asia, Europe, Oceania")
	p.Look("people-user")

	p.Click("Password link")
	analyst := browser.Open(t, node)
	analyst.Go(p.Value("Link"))
	p.Click("Done")
	choosePassword(analyst, "Password", app.Password)
	analyst.WaitFor(".sidebar")
	analyst.Go("/admin/users")
	analyst.WaitText("Only an administrator may")
	analyst.Look("people-forbidden")
	p.Click("Add to a group")
	p.Choose("Group", "Administrators")
	p.Click("Add")
	p.WaitText("Added to the group")
	analyst.Go("/admin/users")
	analyst.WaitText("New user")
	p.Click("More")
	p.Click("Disable")
	p.Click("Disable")
	p.WaitText("User disabled")
	analyst.Go("/admin/users")
	analyst.SignIn("analyst", app.Password)
	analyst.WaitText(`The user "analyst" is disabled`)

	p.Click("Admin")
	p.Look("people-users")
	p.Click("Next page")
	p.WaitText("51–62 of 62", "store-60")
	p.Fill("Find a user", "ANALY")
	p.WaitNoText("store-60")
	if names := p.Texts("#users tbody a"); !slices.Equal(names, []string{"analyst"}) || p.Address() != "/admin/users?q=ANALY" {
		t.Errorf("found %q at %s", names, p.Address())
	}
	p.Click("API tokens")
	p.WaitText("Command line")
	p.Look("people-tokens")
	p.Click("Attributes")
	p.Look("people-attributes")
	p.Click("region")
	p.WaitText("Asia, Europe, Oceania")

	p.Click("Groups")
	p.Look("people-groups")
	p.Click("Administrators")
	p.Click("Remove admin")
	p.Click("Remove")
	p.WaitText("This is the last administrator who can sign in")

	p.Go(userPage)
	p.Click("Remove region")
	p.Click("Remove")
	p.WaitText("Attribute removed", "No attributes yet")
	p.Click("More")
	p.Click("Delete")
	p.Click("Delete")
	p.WaitText("User deleted", "1–50 of 61")
}
