FROM python:3.12-slim

RUN --mount=type=bind,target=/src pip install --no-cache-dir /src && useradd --create-home sentilemon
USER sentilemon

# The base IRI is part of the triple store, which is made now, like the annotator's tables, so that a replica starts at once.
ARG BASE_IRI=http://localhost:8000/
# BUILD=no keeps the starter edition, and downloads nothing.
ARG BUILD=yes
ENV SENTILEMON_BASE_IRI=$BASE_IRI SENTILEMON_HOST=0.0.0.0
RUN if [ "$BUILD" = yes ]; then sentilemon build; fi && sentilemon query 'ASK {}' && echo good | sentilemon annotate

EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["sentilemon", "serve"]
