import pytest

from catalog.formats.record import AppearanceEntry, Record
from catalog.formats.writing.citation import citation_of
from catalog.text.venues import known_venue, known_venues

LONG_FORMS = """
CVPR | Proceedings of the IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)
CVPR | 2016 IEEE Conference on Computer Vision and Pattern Recognition, CVPR 2016, Las Vegas, NV, USA, June 27-30, 2016
CVPR | Proceedings of the IEEE Computer Society Conference on Computer Vision and Pattern Recognition
CVPR | Proceedings - 30th IEEE Conference on Computer Vision and Pattern Recognition, CVPR
CVPR | Proc. IEEE Conf. Comput. Vis. Pattern Recognit.
CVPR | Computer Vision and Pattern Recognition
CVPR | IEEE CVPR2016
ICCV | Computer Vision (ICCV), 2011 IEEE International Conference on
ECCV | Computer Vision - ECCV 2020 - 16th European Conference, Glasgow, UK, August 23-28, 2020, Proceedings, Part XL
ECCV | Computer Vision – ECCV
ECCV | ECCV (5)
WACV | IEEE Workshop/Winter Conference on Applications of Computer Vision
NeurIPS | Thirty-seventh Conference on Neural Information Processing Systems
NeurIPS | Advances in Neural Information Processing Systems 30: Annual Conference on Neural Information Processing \
Systems 2017, December 4-9, 2017, Long Beach, CA, USA
NeurIPS | Adv Neural Inf Process Syst
ICML | Proceedings of the 36th International Conference on Machine Learning, ICML 2019, 9-15 June 2019, Long Beach, USA
ICLR | The Twelfth International Conference on Learning Representations
ICLR | 3rd International Conference on Learning Representations, ICLR 2015, San Diego, CA, USA, May 7-9, 2015, \
Conference Track Proceedings
AAAI | The Thirty-Fourth AAAI Conference on Artificial Intelligence, AAAI 2020, The Thirty-Second Innovative \
Applications of Artificial Intelligence Conference, IAAI 2020, The Tenth AAAI Symposium on Educational Advances in \
Artificial Intelligence, EAAI 2020, New York, NY, USA, February 7-12, 2020
IJCAI | Proceedings of the Twenty-Eighth International Joint Conference on Artificial Intelligence, IJCAI-19
ACL | Proceedings of the 61st Annual Meeting of the Association for Computational Linguistics (Volume 2: Short Papers)
ACL | ACL 2019 - 57th Annual Meeting of the Association for Computational Linguistics, Proceedings of the Conference
EMNLP | Proceedings of the 2019 Conference on Empirical Methods in Natural Language Processing and the 9th \
International Joint Conference on Natural Language Processing (EMNLP-IJCNLP)
NAACL | NAACL-HLT (1)
NAACL | North American Chapter of the Association for Computational Linguistics
EACL | Proceedings of the 17th Conference of the European Chapter of the Association for Computational Linguistics
SIGIR | SIGIR '20: Proceedings of the 43rd International ACM SIGIR Conference on Research and Development in \
Information Retrieval
KDD | Proceedings of the 25th ACM SIGKDD International Conference on Knowledge Discovery & Data Mining
IROS | 2020 IEEE/RSJ International Conference on Intelligent Robots and Systems (IROS)
RSS | Robotics: Science and Systems XIV
JMLR | J. Mach. Learn. Res.
TPAMI | IEEE Trans. Pattern Anal. Mach. Intell.
"""
OTHERS = """
2019 IEEE/CVF Conference on Computer Vision and Pattern Recognition Workshops (CVPRW)
IEEE Conference on Computer Vision and Pattern Recognition (CVPRW)
Computer Vision - ECCV 2020 Workshops - Glasgow, UK, August 23-28, 2020, Proceedings, Part I
6th International Conference on Learning Representations, ICLR 2018, Vancouver, May 3, 2018, Workshop Track Proceedings
The First Tiny Papers Track at ICLR
Findings of the Association for Computational Linguistics: EMNLP
Proceedings of the 57th Annual Meeting of the Association for Computational Linguistics: Student Research Workshop
Proceedings of the 2020 Conference on Empirical Methods in Natural Language Processing: System Demonstrations
Proceedings of the 2022 Conference on Empirical Methods in Natural Language Processing: EMNLP 2022 - Industry Track, \
Abu Dhabi, UAE, December 7 - 11, 2022
Thirty-fifth Conference on Neural Information Processing Systems Datasets and Benchmarks Track
Companion Proceedings of the Web Conference
WWW (Companion Volume)
NeurIPS Workshop CDNNRIA
BlackboxNLP@EMNLP
International Conference on Machine Learning and Applications
International Conference on Neural Information Processing
International Joint Conference on Natural Language Processing
JMLR Workshop and Conference Proceedings
JMLR Proceedings
Proceedings of Machine Learning Research
Proceedings of the IEEE
Machine Learning
Computer Vision
Computational Linguistics
Data Mining and Knowledge Discovery
IEEE Robotics and Automation Letters
"""


def test_long_forms():
    pairs = [line.split(" | ") for line in LONG_FORMS.strip().splitlines()]
    assert [[getattr(known_venue(form[:200]), "acronym", None), form] for _, form in pairs] == pairs


def test_other_tracks_and_near_namesakes():
    assert [spelling for spelling in OTHERS.strip().splitlines() if known_venue(spelling)] == []


@pytest.mark.parametrize("name", ["acronym", "name"])
def test_each_usual_name_finds_its_venue_and_is_cited_as_what_it_is(name):
    for venue in known_venues():
        assert known_venue(getattr(venue, name)) == venue
        citation = citation_of(Record(listings=[AppearanceEntry(getattr(venue, name))]))
        assert citation.kind == ("journal" if venue.journal else "conference")
