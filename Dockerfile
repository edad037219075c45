FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags='-s -w' -o /almanac ./cmd/almanac

FROM debian:bookworm-slim
# The fonts give PDFs the scripts that the built-in font lacks.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates curl fonts-dejavu-core fonts-droid-fallback \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system --create-home --home-dir /data almanac
COPY --from=build /almanac /usr/local/bin/almanac
USER almanac
ENV ALMANAC_DATA=/data ALMANAC_ADDR=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["curl", "-fsS", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["almanac"]
CMD ["serve"]
