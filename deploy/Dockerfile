# From the project's root: docker build -f deploy/Dockerfile -t netduel .
FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY adapters adapters
COPY bot bot
COPY rules rules
RUN python -m venv /opt/netduel && /opt/netduel/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home netduel && install -d -o netduel -m 0700 /var/lib/netduel
COPY --from=build /opt/netduel /opt/netduel
# This makes /var/lib/netduel the default data folder, and /etc/netduel the config's.
ENV PATH=/opt/netduel/bin:$PATH XDG_DATA_HOME=/var/lib XDG_CONFIG_HOME=/etc
USER 10001
VOLUME /var/lib/netduel
ENTRYPOINT ["netduel"]
CMD ["run", "--config", "/etc/netduel/netduel.yaml"]
