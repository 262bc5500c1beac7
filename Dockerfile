FROM python:3.12-slim

# A numeric user satisfies Kubernetes' runAsNonRoot, and a fixed home is found under any other user id too.
RUN --mount=type=bind,target=/src pip install --no-cache-dir /src \
    && useradd --uid 1000 --create-home sentilemon && chmod 755 /home/sentilemon
USER 1000:1000
ENV SENTILEMON_HOME=/home/sentilemon/.local/share/sentilemon SENTILEMON_HOST=0.0.0.0

# Without BASE_IRI, entries take the address at which the server is reached.
ARG BASE_IRI=
ENV SENTILEMON_BASE_IRI=$BASE_IRI
# BUILD=no keeps the starter edition, and downloads nothing.
ARG BUILD=yes
RUN if [ "$BUILD" = yes ]; then sentilemon build; fi && sentilemon editions prepare

EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["sentilemon", "serve"]
