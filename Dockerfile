ARG NODE_IMAGE=node:24-trixie-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /opt/crosscurrent
# The packages come first, so that a change of the source does not install them again. All come ready built.
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts \
  && chmod +x dist/src/app/cli/main.js

FROM ${NODE_IMAGE}
ENV NODE_ENV=production
WORKDIR /opt/crosscurrent
COPY --from=build /opt/crosscurrent/node_modules node_modules
COPY --from=build /opt/crosscurrent/package.json /opt/crosscurrent/LICENSE ./
COPY --from=build /opt/crosscurrent/config config
COPY --from=build /opt/crosscurrent/dist dist
RUN ln -s /opt/crosscurrent/dist/src/app/cli/main.js /usr/local/bin/crosscurrent \
  && install -d -o node -g node -m 700 /data

# The user "node", by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
# The config and the store are found here by their usual names, so no command needs a flag.
WORKDIR /data
VOLUME /data
EXPOSE 8720

# The first start after an upgrade may have a store to convert.
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8720/healthz').then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]

# No shell stands between, so SIGTERM and SIGHUP reach the program.
ENTRYPOINT ["crosscurrent"]
CMD ["watch", "--host", "0.0.0.0", "--port", "8720"]
