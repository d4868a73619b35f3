"""Graphiti on Kuzu, on disk. Its model extracts each claim perfectly, finds no duplicates, and answers at once."""

import asyncio
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp

import graphiti_core
from graphiti_core.cross_encoder import CrossEncoderClient
from graphiti_core.driver.driver import GraphProvider
from graphiti_core.driver.kuzu_driver import KuzuDriver
from graphiti_core.edges import EntityEdge
from graphiti_core.embedder import EmbedderClient
from graphiti_core.graph_queries import get_fulltext_indices
from graphiti_core.llm_client import LLMClient
from graphiti_core.nodes import EntityNode, EpisodeType
from graphiti_core.utils.bulk_utils import RawEpisode

from benchmarks.peers.race import HITS, embedding_of, race_as_peer, sentence_of, triple_of

DIMENSIONS = 384
EMPTY_REPLIES = {
    "EdgeDuplicate": {"duplicate_facts": [], "contradicted_facts": []},
    "NodeResolutions": {"entity_resolutions": []},
    "EdgeTimestamps": {},
    "BatchEdgeTimestamps": {"timestamps": []},
    "SummarizedEntities": {"summaries": []},
}


class Embedder(EmbedderClient):
    async def create(self, input_data):
        return embedding_of(input_data[0], DIMENSIONS)

    async def create_batch(self, input_data_list):
        return [embedding_of(text, DIMENSIONS) for text in input_data_list]


class Reranker(CrossEncoderClient):
    async def rank(self, query, passages):
        return [(passage, 1.0) for passage in passages]


class Model(LLMClient):
    def __init__(self):
        super().__init__(None)
        self.unread = []

    async def _generate_response(self, messages, response_model=None, *args, **options):
        if response_model.__name__ != "CombinedExtraction":
            return EMPTY_REPLIES[response_model.__name__]
        observation = self.unread.pop(0)
        subject, predicate, value = triple_of(observation)
        edge = {"source_entity_name": subject, "target_entity_name": value, "relation_type": predicate}
        return {
            "extracted_entities": [{"name": name, "entity_type_id": 0} for name in (subject, value)],
            "edges": [edge | {"fact": sentence_of(observation)}],
        }


class Graphiti:
    # Small, so that it can stop on time.
    batch_size = 20

    def __init__(self):
        self.run, self.model = asyncio.new_event_loop().run_until_complete, Model()
        driver = KuzuDriver(str(Path(mkdtemp(), "kuzu")))
        # Its Kuzu driver makes none of the full-text indexes that its searches use.
        for statement in get_fulltext_indices(GraphProvider.KUZU):
            self.run(driver.execute_query(statement))
        self.graph = graphiti_core.Graphiti(
            graph_driver=driver, llm_client=self.model, embedder=Embedder(), cross_encoder=Reranker()
        )

    def write(self, observation):
        subject, predicate, value = triple_of(observation)
        ends = [EntityNode(name=name, group_id="") for name in (subject, value)]
        said_at = datetime.fromisoformat(observation["said_at"])
        edge = EntityEdge(
            source_node_uuid=ends[0].uuid,
            target_node_uuid=ends[1].uuid,
            name=predicate,
            fact=sentence_of(observation),
            group_id="",
            created_at=said_at,
            valid_at=said_at,
        )
        assert self.run(self.graph.add_triplet(ends[0], edge, ends[1])).edges

    def write_batch(self, observations):
        self.model.unread = list(observations)
        episodes = [
            RawEpisode(
                name=observation["ref"],
                content=sentence_of(observation),
                source_description=observation["source"],
                source=EpisodeType.text,
                reference_time=observation["said_at"],
            )
            for observation in observations
        ]
        assert self.run(self.graph.add_episode_bulk(episodes)).edges

    def settle(self):
        """It has no background work."""

    def search(self, query):
        return self.run(self.graph.search(query, num_results=HITS))


if __name__ == "__main__":
    race_as_peer(Graphiti)
