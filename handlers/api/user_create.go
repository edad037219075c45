package api

import (
	"context"

	"almanac/handlers/web"
	"almanac/services/identity"
	"almanac/services/report"
)

type userRequest struct {
	Name       string                   `json:"name"`
	Email      string                   `json:"email,omitempty"`
	Password   string                   `json:"password,omitempty" doc:"Without one the user can only use API tokens"`
	Groups     []string                 `json:"groups,omitempty" doc:"Missing groups are created"`
	Attributes map[string]report.Values `json:"attributes,omitempty"`
}

type user struct {
	ID         string              `json:"id"`
	Name       string              `json:"name"`
	Email      string              `json:"email,omitempty"`
	Groups     []string            `json:"groups"`
	Attributes map[string][]string `json:"attributes"`
}

func (h Handlers) userCreate(ctx context.Context, in *body[userRequest]) (*body[user], error) {
	created, err := h.Identity.CreateUser(ctx, web.ActorOf(ctx), identity.NewUser{
		Name: in.Body.Name, Email: in.Body.Email, Password: in.Body.Password, Groups: in.Body.Groups, Attributes: lists(in.Body.Attributes),
	})
	return &body[user]{user{created.ID, created.Name, created.Email, created.Groups, created.Attributes}}, err
}

func lists(given map[string]report.Values) map[string][]string {
	plain := map[string][]string{}
	for name, values := range given {
		plain[name] = values
	}
	return plain
}
