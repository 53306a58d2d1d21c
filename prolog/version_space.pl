:- module(version_space,
          [ version_space/3,            % :Examples, -Upper, -Lower
            version_space/4,            % :Attributes, +Examples, -Upper, -Lower
            examples_space/2,           % :Examples, -Space
            examples_space/3,           % :Attributes, +Examples, -Space
            find_s/2,                   % :Examples, -Hypothesis
            find_s/3,                   % :Attributes, +Examples, -Hypothesis
            dual_find_s/2,              % :Examples, -Hypothesis
            dual_find_s/3               % :Attributes, +Examples, -Hypothesis
          ]).
:- reexport(version_space/space,
            [ space_update/3,           % +Examples, +Space0, -Space
              space_status/2,           % +Space, -Status
              space_size/2,             % +Space, -Size
              space_size/3,             % +Space, -Size, +Options
              space_specific/2,         % +Space, -Hypothesis
              space_general/2,          % +Space, -Hypothesis
              space_member/2            % +Space, ?Hypothesis
            ]).
:- reexport(version_space/verdicts,
            [ space_verdict/3,          % +Space, +Instance, -Verdict
              space_votes/3             % +Space, +Instance, -Votes
            ]).
:- reexport(version_space/question,
            [ space_question/3,         % +Space, -Instance, -Votes
              space_question/4          % +Space, -Instance, -Votes, +Options
            ]).
:- reexport(version_space/conflict,
            [ space_conflict/2          % +Space, -Conflict
            ]).
:- reexport(version_space/textbook,
            [ space_step/2,             % +Space, -Step
              space_step/3              % +Space, -Step, +Options
            ]).
:- reexport(version_space/print,
            [ print_space/1,            % +Space
              print_space/2,            % +Space, +Options
              print_trace/1,            % +Space
              print_trace/2             % +Space, +Options
            ]).
:- use_module(version_space/space, [learn/3]).
:- use_module(version_space/textbook, [follow/4]).
:- autoload(library(lists), [member/2]).

:- meta_predicate
    version_space(:, -, -),
    version_space(:, +, -, -),
    examples_space(:, -),
    examples_space(:, +, -),
    find_s(:, -),
    find_s(:, +, -),
    dual_find_s(:, -),
    dual_find_s(:, +, -).

/** <module> Concept learning with version spaces

An *example* is +Instance or -Instance. An *instance* is a node of the calling
module's taxonomy, or a list of one value for each attribute. A value is any
ground term; `?` is a missing one.

A *taxonomy* is the clauses of dgeneralizes(Specific, General), or of
dgeneralize/2: the first argument directly generalises to the second.

A *hypothesis* has the shape of an instance, with a constraint for each value:
a value, a node, between(From, To), interval(Low, High), or any(), which covers
all. A taxonomy's single root stands in place of any(). The hypothesis none()
covers nothing.

An *attribute* is one of:

  - Name
    Unordered values: those of the examples.
  - Name:Values
    Unordered values: those of this list.
  - Name:taxonomy
    The nodes of the taxonomy.
  - Name:under(Node)
    The nodes of the taxonomy at or below Node.
  - Name:taxonomy(Closure)
    The nodes of the edges that call(Closure, Specific, General) gives.
  - Name:between(Low, High)
    Whole numbers.
  - Name:numeric
    Real numbers. A bound of an interval is closed(Number) or open(Number),
    and no bound is open(-inf) or open(inf).

Lists given without attributes get the attributes `x1`, `x2`, ... One whose
values are nodes is the taxonomy under their root, and any other is unordered.

@see Tom Mitchell, "Machine Learning", chapter 2.
*/

%!  version_space(:Examples, -Upper, -Lower) is semidet.
%!  version_space(:Attributes, +Examples, -Upper, -Lower) is semidet.
%
%   Upper (G) and Lower (S) are the sorted lists of the most general and the
%   most specific hypotheses consistent with Examples. Fails if there are none.
%
%   ```
%   ?- version_space([+[japan, 1980], -[japan, 1970]], U, L).
%   U = [[any(), 1980]], L = [[japan, 1980]].
%   ```
%
%   @error type_error(example, Term) if Term is not +Instance or -Instance.
%   @error existence_error(taxonomy_node, Term) if Term is in no edge.
%   @error domain_error(acyclic_taxonomy, Cycle) if an example leads to a cycle.

version_space(Module:Examples, Upper, Lower) :-
    (   top_is_ruled_out(Examples)
    ->  learn(Module:local, Examples, Space)
    ;   learn(Module:inferred, Examples, Space)
    ),
    boundaries(Space, Upper, Lower).

version_space(Attributes, Examples, Upper, Lower) :-
    examples_space(Attributes, Examples, Space),
    boundaries(Space, Upper, Lower).

% Then the roots that no example leads to cannot matter, and are not looked for.
top_is_ruled_out(Examples) :-
    is_list(Examples),
    ground(Examples),
    memberchk(+_, Examples),
    memberchk(-_, Examples),
    \+ ( member(Missing, [+(?), -(?)]), memberchk(Missing, Examples) ).

boundaries(Space, Upper, Lower) :-
    setof(Specific, space_specific(Space, Specific), Lower),
    setof(General, space_general(Space, General), Upper).

%!  examples_space(:Examples, -Space) is det.
%!  examples_space(:Attributes, +Examples, -Space) is det.
%
%   Space stands for all the hypotheses consistent with Examples, however many
%   or few. It is an opaque term, for the `space_` predicates and print_space/1.

examples_space(Module:Examples, Space) :-
    learn(Module:inferred, Examples, Space).

examples_space(Module:Attributes, Examples, Space) :-
    learn(Module:attributes(Attributes), Examples, Space).

%!  find_s(:Examples, -Hypothesis) is multi.
%!  find_s(:Attributes, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is a result of generalising none() as little as possible at
%   each positive. Negatives are ignored, so it may cover one.
%
%   ```
%   ?- find_s([+[small, red], -[small, green], +[small, blue]], Hypothesis).
%   Hypothesis = [small, any()].
%   ```

find_s(Module:Examples, Hypothesis) :-
    follow(find_s, Module:inferred, Examples, Hypothesis).

find_s(Module:Attributes, Examples, Hypothesis) :-
    follow(find_s, Module:attributes(Attributes), Examples, Hypothesis).

%!  dual_find_s(:Examples, -Hypothesis) is multi.
%!  dual_find_s(:Attributes, +Examples, -Hypothesis) is multi.
%
%   Hypothesis is a result of specialising the top as little as possible at
%   each negative. Positives are ignored, so it may miss one.

dual_find_s(Module:Examples, Hypothesis) :-
    follow(dual_find_s, Module:inferred, Examples, Hypothesis).

dual_find_s(Module:Attributes, Examples, Hypothesis) :-
    follow(dual_find_s, Module:attributes(Attributes), Examples, Hypothesis).
