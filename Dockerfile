# Debian 13's client programs back up PostgreSQL 17, the version in docker-compose.yml.
FROM python:3.11-slim-trixie
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home sfcweb \
    && install --directory --owner sfcweb --mode 700 /data

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir --no-deps /src

ENV SFC_DATA_DIR=/data PYTHONUNBUFFERED=1
USER sfcweb
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["sfcweb", "start", "--lan"]
