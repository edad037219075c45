package api

import (
	"context"
	"time"

	"almanac/services/runs"
)

type scheduleTimes struct {
	Times []time.Time `json:"times"`
}

func (h Handlers) schedulePreview(_ context.Context, in *struct {
	Cron  string    `query:"cron" required:"true" maxLength:"1000"`
	Zone  string    `query:"zone" doc:"Default: UTC"`
	After time.Time `query:"after" doc:"Default: now"`
	Count int       `query:"count" minimum:"1" maximum:"100" default:"5"`
},
) (*body[scheduleTimes], error) {
	if in.After.IsZero() {
		in.After = time.Now()
	}
	times, err := runs.Schedule{Cron: in.Cron, Zone: in.Zone}.Times(in.After, in.Count)
	return &body[scheduleTimes]{scheduleTimes{times}}, err
}
