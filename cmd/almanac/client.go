package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"almanac/handlers/web"
)

// maxProblem is how much of an error's body is read, in bytes.
const maxProblem = 1 << 20

// Client holds the flags of the commands that call the HTTP API.
type Client struct {
	URL   string `name:"url" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server's address."`
	Token string `placeholder:"TOKEN" help:"An API token, from 'almanac token' or your account page."`
	// viewAs is the user whose rights an administrator's requests go by, if any.
	viewAs *string
}

// send makes a request to a path under /api/v1, and returns the body of a successful answer for the caller to close.
// The error of any other answer is the server's own account of it.
func (c *Client) send(ctx context.Context, method, path, contentType string, body io.Reader) (io.ReadCloser, error) {
	if c.Token == "" {
		return nil, errors.New("give an API token with --token or ALMANAC_TOKEN; `almanac token` prints one")
	}
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(c.URL, "/")+"/api/v1"+path, body)
	if err != nil || request.URL.Host == "" {
		return nil, fmt.Errorf("--url must look like http://127.0.0.1:8080, not %q", c.URL)
	}
	request.Header.Set("Authorization", "Bearer "+strings.TrimSpace(c.Token))
	if c.viewAs != nil {
		request.Header.Set(web.ViewAsHeader, *c.viewAs)
	}
	if body != nil {
		request.Header.Set("Content-Type", contentType)
	}
	// A redirect would turn a POST into a GET, or carry the token elsewhere.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("no answer from %s: %w", request.URL.Host, failure.Err)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	var problem struct {
		Detail string `json:"detail"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxProblem)).Decode(&problem) != nil || problem.Detail == "" {
		return nil, fmt.Errorf("%s answered %s: check that --url is Almanac's address", request.URL.Host, response.Status)
	}
	return nil, errors.New(problem.Detail)
}

// call is send for an answer in JSON, which it decodes into result.
func (c *Client) call(ctx context.Context, method, path, contentType string, body io.Reader, result any) error {
	answer, err := c.send(ctx, method, path, contentType, body)
	if err != nil {
		return err
	}
	defer func() { _ = answer.Close() }()
	if err := json.NewDecoder(answer).Decode(result); err != nil {
		return fmt.Errorf("the server's answer cannot be read: %w", err)
	}
	return nil
}
