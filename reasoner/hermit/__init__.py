"""OWL DL reasoning, by HermiT: what an ontology's richer axioms imply, and which axioms make it incoherent."""

from rulewright.reasoner.hermit.classify import with_inferences, without_inferences

__all__ = ["with_inferences", "without_inferences"]
