# UNTESTED: no container engine has built this file. docs/deploying.md says what was checked.
FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/ratifact \
    && /opt/ratifact/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /var/lib/ratifact ratifact
COPY --from=build /opt/ratifact /opt/ratifact
ENV PATH=/opt/ratifact/bin:$PATH RATIFACT_HOME=/var/lib/ratifact
USER 10001
WORKDIR /
VOLUME /var/lib/ratifact
EXPOSE 8000
ENTRYPOINT ["ratifact"]
CMD ["serve", "--host", "0.0.0.0"]
