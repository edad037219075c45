LINT_VERSION := v2.15.0
LINT := .tools/bin/golangci-lint

.PHONY: build test test-all lint generate check-generated vendor bench

build:
	go build -o almanac ./cmd/almanac

# Installs what the tests need, then runs all but those on Trino.
test:
	scripts/test-tools.sh
	go test -timeout 30m $(TESTFLAGS) ./...

# Adds the tests on Trino, which is slow to start and comes from conda-forge.
test-all:
	TEST_ALL=1 $(MAKE) test

lint: $(LINT) node_modules
	go build ./...
	go vet ./...
	$(LINT) run ./...
	npx tsc

# The views' Go files are committed, so that `go build` is enough.
generate:
	go tool templ generate -path views

# Copies the browser libraries in package-lock.json to static/vendor.
vendor: node_modules
	scripts/vendor.sh

# Fails if a generated file is not what its source gives. Run it on a clean checkout.
check-generated: generate vendor
	go mod tidy -diff
	git status --porcelain -- views static | (! grep .)

bench:
	go run ./cmd/bench

$(LINT): Makefile
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
