package studio

import (
	"almanac/services/fault"
	"almanac/services/report"
)

// SQL returns the block's query as people read it. The conditions of row policies may name what the author is not
// meant to know of, so it leaves them out, and says whether there are any.
func (d *Draft) SQL() (sql string, underPolicies bool, err error) {
	if d.IsEmpty() || d.Block().Type == report.Text {
		return "", false, fault.New(fault.Invalid, "there is no query until the block has a field")
	}
	schema := d.source.Schema()
	permission, err := schema.PermissionStamp()
	if err != nil {
		return "", false, fault.New(fault.Invalid, "%w", err)
	}
	schema.Policies = nil
	plan, err := d.plan(*d.Block(), schema)
	if err != nil {
		return "", false, err
	}
	return plan.Readable(), permission != "", nil
}
