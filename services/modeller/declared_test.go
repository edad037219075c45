package modeller_test

import (
	"fmt"
	"testing"

	"almanac/services/modeller"
	"almanac/services/query"
)

func TestDeclaredKeysGiveNoSecondPath(t *testing.T) {
	f := start(t, map[string]string{"sale.csv": "id,payer,receiver\n1,1,2\n", "client.csv": "id,parent,last_sale\n1,1,1\n2,1,1\n", "tag.csv": "id\n1\n"})
	sale, client, tag := f.Object(admin, "/sale").ID, f.Object(admin, "/client").ID, f.Object(admin, "/tag").ID
	end := func(dataset, column string) query.End { return query.End{Table: dataset, Columns: []string{column}} }
	id, err := f.Begin(t.Context(), admin, "", []string{sale, client, tag})
	f.Must(err)
	var leftOut []query.Join
	e := f.change(id, func(e *modeller.Editor) (err error) {
		leftOut, err = e.Declare(t.Context(), []query.End{end(sale, "id"), end(client, "id"), end(tag, "binary")}, []query.Join{
			{From: end(sale, "binary"), To: end(tag, "id")}, {From: end(sale, "payer"), To: end(client, "id")},
			{From: end(sale, "receiver"), To: end(client, "id")}, {From: end(client, "parent"), To: end(client, "id")},
			{From: end(client, "last_sale"), To: end(sale, "id")},
		})
		return err
	})
	got := fmt.Sprintf("keys %v and %v; %d join, from %v; %d left out; %d problems",
		e.Document.Tables[1].Key, e.Document.Tables[2].Key, len(e.Document.Joins), e.Document.Joins[0].From, len(leftOut), len(e.Problems))
	if want := "keys id and ; 1 join, from sale.payer; 4 left out; 0 problems"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
