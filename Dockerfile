FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --uid 10001 --create-home tabkeeper \
    && install --directory --owner tabkeeper --mode 700 /data

USER tabkeeper
WORKDIR /data
ENV TABKEEPER_DATABASE=/data/tabkeeper.db
VOLUME /data
ENTRYPOINT ["tabkeeper"]
CMD ["run"]
