FROM node:24-bookworm-slim AS build
WORKDIR /src
COPY package.json package-lock.json ./
COPY scripts/prepare.ts scripts/
RUN npm ci
COPY . .
RUN npm run build && npm prune --omit=dev && rm -rf .next/cache

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /src/package.json /src/next.config.ts ./
COPY --from=build /src/node_modules node_modules
COPY --from=build /src/bin bin
COPY --from=build /src/dist dist
COPY --from=build /src/db/migrations db/migrations
COPY --from=build /src/assets assets
COPY --from=build /src/public public
COPY --from=build --chown=node /src/.next .next
RUN install -d -o node /data && ln -s /app/bin/vitrine.js /usr/local/bin/vitrine
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap python3-venv && rm -rf /var/lib/apt/lists/*
ENV Python__Directory=/opt/vitrine-python
RUN PIP_NO_CACHE_DIR=1 vitrine python install
USER node
ENV HOST=0.0.0.0 VITRINE_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
# Not readiness: the proxy waits for this check, and a server with a full disk must be reached to be emptied.
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/api/health/live`).then((r) => process.exit(+!r.ok))"]
ENTRYPOINT ["vitrine"]
