package api_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"almanac/tests/app"
)

const secretCountry = "Norway"

// withRep starts with a rep who may see the sales of Spain only, and may edit the folder Work.
func withRep(t *testing.T, node *app.Node) (repID string) {
	t.Helper()
	node.SetUp()
	var rep struct{ ID string }
	node.API(app.Admin, "/users", object{
		"name": "Zoë", "password": app.Password, "groups": []string{"Reps"}, "attributes": object{"countries": []string{"Spain"}},
	}, &rep)
	node.Apply(map[string]string{
		"Shop/_folder.yaml": "access: {Reps: view}", "Work/_folder.yaml": "access: {Reps: manage}",
		"Shop/ledger.csv": "country,amount\nSpain,7\n" + strings.Repeat(secretCountry+",1\n", 4320),
		"Shop/Sales.yaml": `kind: model
tables: {sale: ledger}
measures: {north: "count(sale where sale.country = 'Norway')"}
policies: [{groups: [Reps], allow: sale.country in user.countries and sale.country != 'Norway'}]`,
		"Shop/Countries.yaml": "kind: report\nsource: Sales\nprompts: {country: {field: sale.country}}\nblocks: [{type: list, dimensions: [sale.country], measures: [sum(amount)]}]",
	})
	return rep.ID
}

// visitor makes requests with a login session, and with its headers.
type visitor struct {
	t       *testing.T
	node    *app.Node
	client  *http.Client
	headers map[string]string
}

func signIn(t *testing.T, node *app.Node, name string) visitor {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	v := visitor{t, node, &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}, nil}
	v.do("POST /login", url.Values{"name": {name}, "password": {app.Password}}.Encode())
	return v
}

func (v visitor) as(name string) visitor {
	v.headers = map[string]string{"Almanac-View-As": name}
	return v
}

func (v visitor) do(line, body string) app.Response {
	v.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.node.URL+path, strings.NewReader(body))
	if err != nil {
		v.t.Fatal(err)
	}
	request.Header.Set("Content-Type", map[bool]string{true: "application/json", false: "application/x-www-form-urlencoded"}[strings.HasPrefix(body, "{")])
	for name, value := range v.headers {
		request.Header.Set(name, value)
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return app.Response{Status: response.StatusCode, Header: response.Header, Body: string(text)}
}

func (v visitor) idOf(path string) string {
	return regexp.MustCompile(`/objects/(\w+)/favourite`).FindStringSubmatch(v.do("GET /library"+path, "").Body)[1]
}

const countriesQuery = `{"source": "/Shop/Sales", "dimensions": ["sale.country"]}`

func TestAModelsPageTellsAReaderNothingOfHiddenRows(t *testing.T) {
	node := app.Start(t)
	withRep(t, node)
	rep := signIn(t, node, "Zoë")
	page := rep.do("GET /library/Shop/Sales", "")
	expect(t, page, 200, "row policies")
	for _, secret := range []string{secretCountry, "4,32", "4.3k", "ledger", "user.countries", "/models/"} {
		if strings.Contains(page.Body, secret) {
			t.Errorf("the page has %q", secret)
		}
	}
	editor := "/models/" + rep.idOf("/Shop/Sales")
	for _, line := range []string{"GET " + editor, "GET " + editor + "/findings", "POST " + editor + "/measure/try", "POST " + editor + "/save"} {
		expect(t, rep.do(line, "formula=count(sale)"), 403, "needs the edit right")
	}
}

func TestOnlyAdministratorsViewAsAUser(t *testing.T) {
	node := app.Start(t)
	withRep(t, node)
	admin, rep := signIn(t, node, app.Admin), signIn(t, node, "Zoë")
	expect(t, admin.as("zoë").do("POST /api/v1/query", countriesQuery), 200, `"rows":[["Spain"]]`)
	expect(t, admin.as("Zoë").do("GET /library/Shop/ledger", ""), 404, "may not see")
	for _, name := range []string{"nobody", ""} {
		expect(t, admin.as(name).do("POST /api/v1/query", countriesQuery), 404, "no")
	}
	for _, name := range []string{app.Admin, "nobody"} {
		expect(t, rep.as(name).do("POST /api/v1/query", countriesQuery), 403, "only an administrator")
		expect(t, rep.do("POST /view-as", "name="+name), 403, "only an administrator")
	}
	if output, err := node.CLI(app.Admin, "run", "/Shop/Countries", "--as", "Zoë", "--format", "csv"); err != nil || !strings.HasSuffix(strings.TrimSpace(output), "\nSpain,7") || strings.Contains(output, secretCountry) {
		t.Errorf("got %q, %v", output, err)
	}
	if _, err := node.CLI("Zoë", "run", "/Shop/Countries", "--as", app.Admin); err == nil || !strings.Contains(err.Error(), "only an administrator") {
		t.Errorf("got %v", err)
	}
}

func TestViewingAsAUserChangesNothingOfTheirs(t *testing.T) {
	onBothStores(t, func(t *testing.T, node *app.Node) {
		repID := withRep(t, node)
		node.AddUser("deputy", "Administrators")
		admin, rep := signIn(t, node, app.Admin), signIn(t, node, "Zoë")
		work, report := admin.idOf("/Work"), admin.idOf("/Shop/Countries")
		var own, viewed struct{ ID string }
		_ = json.Unmarshal([]byte(rep.do("POST /api/v1/runs", `{"path": "/Shop/Countries"}`).Body), &own)
		home := rep.do("GET /", "").Body

		expect(t, admin.do("POST /view-as", "name=Zoë"), 200, "You are viewing Almanac as")
		for _, line := range []string{"GET /library", "GET /library/Shop/Countries", "GET /reports/" + report + "/choices?prompt=country"} {
			if got := admin.do(line, ""); got.Status != 200 || strings.Contains(got.Body, secretCountry) {
				t.Errorf("%s: %d %.300s", line, got.Status, got.Body)
			}
		}
		for line, body := range map[string]string{
			"POST /objects/" + work + "/new-folder": "name=x", "POST /objects/" + work + "/rename": "name=x", "POST /objects/" + work + "/delete": "",
			"POST /objects/" + work + "/favourite": "on=true", "POST /users/" + repID + "/token": "label=x", "POST /tokens/x/revoke": "",
			"POST /data/uploads?name=a.csv": "", "POST /api/v1/apply": "x",
			"POST /account/password": url.Values{"current": {app.Password}, "password": {"another password"}, "again": {"another password"}}.Encode(),
		} {
			if got := admin.do(line, body); got.Status != 403 || !strings.Contains(got.Body, "can be changed while you view as Zoë") {
				t.Errorf("%s: %d %.300s", line, got.Status, got.Body)
			}
		}
		expect(t, admin.as("deputy").do("POST /api/v1/users", `{"name": "x"}`), 403, "nothing can be changed")
		_ = json.Unmarshal([]byte(admin.do("POST /api/v1/runs", `{"path": "/Shop/Countries"}`).Body), &viewed)
		expect(t, admin.do("GET /api/v1/runs/"+viewed.ID+"/output", ""), 200, `["Spain",7]`)
		expect(t, rep.do("GET /api/v1/runs/"+viewed.ID, ""), 404, "no such run")
		expect(t, admin.do("POST /api/v1/runs/"+own.ID+"/cancel", ""), 404, "no such run")
		if rep.do("GET /", "").Body != home {
			t.Error("the user's home page has changed")
		}
		admin.do("POST /view-as/stop", "")
		expect(t, admin.do("POST /api/v1/query", countriesQuery), 200, secretCountry)
	})
}

func TestViewingEndsWithTheRightToIt(t *testing.T) {
	node := app.Start(t)
	withRep(t, node)
	var created struct{ ID string }
	node.API(app.Admin, "/users", object{"name": "deputy", "password": app.Password, "groups": []string{"Administrators"}}, &created)
	deputy := signIn(t, node, "deputy")
	deputy.do("POST /view-as", "name=Zoë")
	expect(t, deputy.do("POST /api/v1/query", countriesQuery), 200, `"rows":[["Spain"]]`)

	group := url.Values{"group": {"Administrators"}}
	node.Request(app.Admin, "POST", "/admin/users/"+created.ID+"/leave", group)
	expect(t, deputy.do("POST /api/v1/query", countriesQuery), 403, "no longer viewing")
	expect(t, deputy.do("POST /api/v1/query", countriesQuery), 404, "may not see")
	node.Request(app.Admin, "POST", "/admin/users/"+created.ID+"/join", group)
	expect(t, deputy.do("POST /api/v1/query", countriesQuery), 200, secretCountry)
}
